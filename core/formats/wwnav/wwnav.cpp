#include "export/job.h"
#include "registry.h"

#include <waywright/navmesh/nav_file.h>

namespace waywright::exports {

std::string writeWwnav(Job& job) {
    // Baking the meshes one by one lets the export be cancelled between them.
    const detail::WorldData& world = job.world.data();
    const std::size_t types = job.map().agentTypes.size();
    const std::size_t count = job.map().surfaces.size() * types;
    for (std::size_t done = 0; done < count; ++done) {
        job.progress.report(0.8 * static_cast<double>(done) / static_cast<double>(count));
        world.baked(static_cast<SurfaceIndex>(done / types), world.costTable->byType[done % types]);
    }
    return detail::encodeNavFile(world);
}

} // namespace waywright::exports
