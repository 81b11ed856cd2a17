#include "scene3d/backend/mesh_entity.h"
#include "scene3d/scene_window.h"

#include <QMatrix4x4>
#include <QOpenGLContext>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QViewport>

namespace waywright::editor {
namespace {

using namespace Qt3DRender;

QSurfaceFormat wantedFormat() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setSamples(4);
    return format;
}

/// Adds a branch to the frame graph that draws one layer.
QRenderStateSet* addPass(QFrameGraphNode* parent, QLayer* layer, QDepthTest::DepthFunction depth) {
    auto* filter = new QLayerFilter(parent);
    filter->addLayer(layer);
    auto* states = new QRenderStateSet(filter);
    auto* test = new QDepthTest;
    test->setDepthFunction(depth);
    states->addRenderState(test);
    auto* culling = new QCullFace;
    culling->setMode(QCullFace::NoCulling);
    states->addRenderState(culling);
    return states;
}

void addBlending(QRenderStateSet& states) {
    auto* weights = new QBlendEquationArguments;
    weights->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    weights->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    weights->setSourceAlpha(QBlendEquationArguments::Zero);
    weights->setDestinationAlpha(QBlendEquationArguments::One);
    states.addRenderState(weights);
    states.addRenderState(new QBlendEquation);
}

/// The Qt3D nodes of a scene, and the engine that renders them.
struct Qt3DScene {
    struct PatchEntity {
        std::shared_ptr<const GroundPatches::Piece> piece;
        MeshEntity* entity = nullptr;
    };

    Qt3DCore::QEntityPtr root{new Qt3DCore::QEntity};
    QLayer* meshLayer = new QLayer(root.get());
    QLayer* overlayLayer = new QLayer(root.get());
    QEffect* groundEffect = makeEffect(root.get(), "solid");
    QEffect* agentEffect = makeEffect(root.get(), "solid", "#define AGENTS");
    QParameter* toClip = new QParameter("toClip", QMatrix4x4(), root.get());
    QClearBuffers* clearBuffers = nullptr;
    MeshEntity* props = new MeshEntity(root.get(), groundEffect, meshLayer);
    MeshEntity* overlay = new MeshEntity(root.get(), makeEffect(root.get(), "overlay"), overlayLayer);
    Mesh propsMesh;
    std::vector<MeshEntity*> agents;
    std::map<std::pair<std::string, Patch>, PatchEntity> ground;
    Qt3DCore::QAspectEngine engine;
};

/// Renders the scene with Qt3D.
class Qt3DWindow final : public SceneWindow {
public:
    Qt3DWindow() {
        // Qt3D's default RHI renderer needs another shader dialect. The OpenGL one takes the default surface format.
        qputenv("QT3D_RENDERER", "opengl");
        QSurfaceFormat::setDefaultFormat(wantedFormat());
        setSurfaceType(OpenGLSurface);
        setFormat(wantedFormat());
        scene_ = std::make_unique<Qt3DScene>();
        Qt3DScene& scene = *scene_;

        auto* surface = new QRenderSurfaceSelector;
        surface->setSurface(this);
        auto* viewport = new QViewport(surface);
        scene.clearBuffers = new QClearBuffers(viewport);
        scene.clearBuffers->setBuffers(QClearBuffers::ColorDepthBuffer);
        addPass(scene.clearBuffers, scene.meshLayer, QDepthTest::LessOrEqual);
        addBlending(*addPass(viewport, scene.overlayLayer, QDepthTest::Always));
        auto* settings = new QRenderSettings;
        settings->setActiveFrameGraph(surface);
        settings->setRenderPolicy(QRenderSettings::OnDemand);
        scene.root->addComponent(settings);

        for (QEffect* effect : {scene.groundEffect, scene.agentEffect}) {
            effect->addParameter(scene.toClip);
            effect->addParameter(new QParameter("sunDirection", toQVector(sunDirection)));
        }
        for (const AgentModel model : agentModels) {
            MeshEntity* agent =
                scene.agents.emplace_back(new MeshEntity(scene.root.get(), scene.agentEffect, scene.meshLayer));
            agent->setMesh(agentMeshOf(model));
            agent->setAgents({});
        }
        Mesh quad;
        quad.addFace(std::array<Vec3, 4>{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}}, {0, 0, -1}, {});
        scene.overlay->setMesh(quad);
        scene.engine.registerAspect(new QRenderAspect);
        scene.engine.setRootEntity(scene.root);
    }

    ~Qt3DWindow() override {
        // Nodes notify the engine when they are destroyed, so the engine must outlive them.
        scene_->engine.setRootEntity({});
        scene_->root.reset();
    }

    void setView(const QMatrix4x4& toClip, const QColor& background) override {
        scene_->toClip->setValue(toClip);
        scene_->clearBuffers->setClearColor(background);
    }

    void setGround(const GroundPatches::Pieces& pieces, const SceneModel& sceneModel) override {
        auto before = std::exchange(scene_->ground, {});
        for (const auto& piece : pieces) {
            const auto surface = sceneModel.posedMap().find(piece->surface);
            if (!surface)
                continue;
            const std::pair key{piece->surface, piece->patch};
            Qt3DScene::PatchEntity shown = std::exchange(before[key], {});
            if (!shown.entity)
                shown.entity = new MeshEntity(scene_->root.get(), scene_->groundEffect, scene_->meshLayer);
            if (!shown.piece || shown.piece->mesh != piece->mesh)
                shown.entity->setMesh(*piece->mesh);
            if (shown.piece != piece)
                shown.entity->setTexture(piece->texture, piece->patch.box(piece->surfaceModel->surface()));
            shown.entity->setTransform(sceneModel.toWorld(*surface));
            scene_->ground[key] = {piece, shown.entity};
        }
        for (const auto& [key, unused] : before)
            delete unused.entity;
    }

    void setProps(Mesh mesh) override {
        if (mesh == scene_->propsMesh)
            return;
        scene_->props->setMesh(mesh);
        scene_->propsMesh = std::move(mesh);
    }

    void setAgents(const AgentInstances& agents) override {
        for (std::size_t model = 0; model < agents.size(); ++model)
            scene_->agents[model]->setAgents(agents[model]);
    }

    void setOverlay(const QImage& overlay) override { scene_->overlay->setTexture(overlay, {{0, 0}, {1, 1}}); }

private:
    std::unique_ptr<Qt3DScene> scene_;
};

} // namespace

Result<std::unique_ptr<SceneWindow>> SceneWindow::create() {
    // Qt3D crashes without a suitable OpenGL context, so try to create one first.
    QOpenGLContext context;
    context.setFormat(wantedFormat());
    if (!context.create())
        return Error{.cause = "this display gives no OpenGL context"};
    const auto [major, minor] = context.format().version();
    if (context.isOpenGLES() || context.format().version() < wantedFormat().version())
        return Error{.cause = std::string("it needs desktop OpenGL 3.3, and this display has ") +
                              (context.isOpenGLES() ? "ES " : "") + std::to_string(major) + "." +
                              std::to_string(minor)};
    return std::unique_ptr<SceneWindow>(std::make_unique<Qt3DWindow>());
}

} // namespace waywright::editor
