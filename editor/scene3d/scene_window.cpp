#include "scene3d/scene_window.h"

#include "scene3d/nodes.h"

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

} // namespace

struct SceneWindow::Scene {
    struct Shown {
        std::shared_ptr<const GroundPatches::Piece> piece;
        Solid* solid = nullptr;
    };

    Qt3DCore::QEntityPtr root{new Qt3DCore::QEntity};
    QLayer* solids = new QLayer(root.get());
    QLayer* sheets = new QLayer(root.get());
    QEffect* groundEffect = makeEffect(root.get(), "solid");
    QEffect* figureEffect = makeEffect(root.get(), "solid", "#define FIGURES");
    QParameter* toClip = new QParameter("toClip", QMatrix4x4(), root.get());
    QClearBuffers* clearing = nullptr;
    Solid* fixtures = new Solid(root.get(), groundEffect, solids);
    Solid* marks = new Solid(root.get(), makeEffect(root.get(), "sheet"), sheets);
    Mesh fixturesMesh;
    std::vector<Solid*> figures;
    std::map<std::pair<std::string, Patch>, Shown> ground;
    Qt3DCore::QAspectEngine engine;
};

QString SceneWindow::whyUnavailable() {
    QOpenGLContext context;
    context.setFormat(wantedFormat());
    if (!context.create())
        return "this display gives no OpenGL context";
    const auto [major, minor] = context.format().version();
    if (context.isOpenGLES() || context.format().version() < wantedFormat().version())
        return QString("it needs desktop OpenGL 3.3, and this display has %1%2.%3")
            .arg(context.isOpenGLES() ? "ES " : "")
            .arg(major)
            .arg(minor);
    return {};
}

SceneWindow::SceneWindow() {
    // Qt3D's default RHI renderer needs another shader dialect. The OpenGL one takes the default surface format.
    qputenv("QT3D_RENDERER", "opengl");
    QSurfaceFormat::setDefaultFormat(wantedFormat());
    setSurfaceType(OpenGLSurface);
    setFormat(wantedFormat());
    scene_ = std::make_unique<Scene>();
    Scene& scene = *scene_;

    auto* surface = new QRenderSurfaceSelector;
    surface->setSurface(this);
    auto* viewport = new QViewport(surface);
    scene.clearing = new QClearBuffers(viewport);
    scene.clearing->setBuffers(QClearBuffers::ColorDepthBuffer);
    addPass(scene.clearing, scene.solids, QDepthTest::LessOrEqual);
    addBlending(*addPass(viewport, scene.sheets, QDepthTest::Always));
    auto* settings = new QRenderSettings;
    settings->setActiveFrameGraph(surface);
    settings->setRenderPolicy(QRenderSettings::OnDemand);
    scene.root->addComponent(settings);

    const Floats sun = toFloats(sunward);
    for (QEffect* effect : {scene.groundEffect, scene.figureEffect}) {
        effect->addParameter(scene.toClip);
        effect->addParameter(new QParameter("sunward", QVector3D(sun[0], sun[1], sun[2])));
    }
    for (const Build build : builds) {
        Solid* figure = scene.figures.emplace_back(new Solid(scene.root.get(), scene.figureEffect, scene.solids));
        figure->setMesh(modelOf(build));
        figure->setFigures({});
    }
    Mesh sheet;
    sheet.addFace(std::array<Vec3, 4>{{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}}}, {0, 0, -1}, {});
    scene.marks->setMesh(sheet);
    scene.engine.registerAspect(new QRenderAspect);
    scene.engine.setRootEntity(scene.root);
}

SceneWindow::~SceneWindow() {
    // Nodes notify the engine when they are destroyed, so the engine must outlive them.
    scene_->engine.setRootEntity({});
    scene_->root.reset();
}

void SceneWindow::setView(const Projection& toClip, const QColor& background) {
    scene_->toClip->setValue(QMatrix4x4(toClip.data()));
    scene_->clearing->setClearColor(background);
}

void SceneWindow::setGround(const GroundPatches::Pieces& pieces, const Landscape& landscape) {
    auto before = std::exchange(scene_->ground, {});
    for (const auto& piece : pieces) {
        const auto surface = landscape.posedMap().find(piece->surface);
        if (!surface)
            continue;
        const std::pair key{piece->surface, piece->patch};
        Scene::Shown shown = std::exchange(before[key], {});
        if (!shown.solid)
            shown.solid = new Solid(scene_->root.get(), scene_->groundEffect, scene_->solids);
        if (!shown.piece || shown.piece->mesh != piece->mesh)
            shown.solid->setMesh(*piece->mesh);
        if (shown.piece != piece)
            shown.solid->setPicture(piece->picture, piece->patch.box(piece->relief->surface()));
        shown.solid->place(landscape.toWorld(*surface));
        scene_->ground[key] = {piece, shown.solid};
    }
    for (const auto& [key, unused] : before)
        delete unused.solid;
}

void SceneWindow::setFixtures(Mesh mesh) {
    if (mesh == scene_->fixturesMesh)
        return;
    scene_->fixtures->setMesh(mesh);
    scene_->fixturesMesh = std::move(mesh);
}

void SceneWindow::setFigures(const Figures& figures) {
    for (std::size_t build = 0; build < figures.size(); ++build)
        scene_->figures[build]->setFigures(figures[build]);
}

void SceneWindow::setMarks(const QImage& marks) {
    scene_->marks->setPicture(marks, {{0, 0}, {1, 1}});
}

} // namespace waywright::editor
