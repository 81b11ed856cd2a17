// Finds a path across the harbour town, and then has an agent walk it.
// usage: node example.mjs town.wwnav, with waywright.mjs and waywright.wasm in the same folder

import { readFileSync } from "node:fs";
import loadWaywright from "./waywright.mjs";

loadWaywright().then((ww) => {
    const bytes = readFileSync(process.argv[2]);
    const world = ww.world_from_bytes(bytes, bytes.length);
    ww.world_set_axes(world, ww.AXES_Y_UP, 0);
    const from = {};
    const to = {};
    ww.world_to_place(world, { x: 34, y: 0, z: 41 }, 0, from);
    ww.world_to_place(world, { x: 102, y: 0, z: 27 }, 0, to);

    const navigator = ww.navigator_new();
    const path = ww.find_path(navigator, world, { from, to });
    const points = new Float64Array(3 * 256);
    const count = ww.path_points(path, world, 0, points, null, points.length / 3);
    console.log(`The path has ${count} points, and is ${ww.path_length(path).toFixed(1)} long.`);

    const crowd = ww.crowd_new(world, ww.SOLVER_MESH);
    ww.crowd_add_agent(crowd, "visitor", null, from, to);
    const index = ww.crowd_agent_count(crowd) - 1;
    const agent = {};
    for (let frame = 0; frame < 9000 && agent.state !== ww.AGENT_ARRIVED; ++frame) {
        ww.crowd_advance(crowd, 1 / 30);
        ww.crowd_agent(crowd, index, agent);
    }
    console.log(`The ${agent.id} has ${agent.state === ww.AGENT_ARRIVED ? "arrived" : "not arrived"}.`);

    ww.crowd_free(crowd);
    ww.navigator_free(navigator);
    ww.world_free(world);
});
