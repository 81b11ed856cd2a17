#include "scene3d/backend/mesh_entity.h"

#include <QFile>
#include <QMatrix4x4>
#include <QPainter>
#include <Qt3DCore/QAttribute>
#include <Qt3DCore/QBuffer>
#include <Qt3DCore/QGeometry>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QPaintedTextureImage>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QTexture>

namespace waywright::editor {
namespace {

using Qt3DCore::QAttribute;

// The shader reads the position and the radius as one vec4.
static_assert(offsetof(AgentInstance, radius) == offsetof(AgentInstance, foot) + 3 * sizeof(float));

/// A Qt3D texture image that shows a QImage.
class StoredImage : public Qt3DRender::QPaintedTextureImage {
public:
    // Qt3D crashes on an image that has never been painted.
    StoredImage() { setSize({1, 1}); }

    void show(const QImage& image) {
        image_ = image;
        if (size() == image.size())
            update();
        else
            setSize(image.size());
    }

protected:
    void paint(QPainter* painter) override {
        painter->setCompositionMode(QPainter::CompositionMode_Source);
        painter->drawImage(QRect({}, size()), image_);
    }

private:
    QImage image_;
};

template <class Item>
QByteArray bytesOf(std::span<const Item> items) {
    return {reinterpret_cast<const char*>(items.data()), static_cast<qsizetype>(items.size_bytes())};
}

/// Adds a vertex attribute of `count` floats, or an RGBA8 colour if `count` is 0.
template <class Item>
void addAttribute(Qt3DCore::QGeometry& geometry, Qt3DCore::QBuffer* buffer, const char* name, uint count,
                  std::size_t offset) {
    auto* attribute = new QAttribute(buffer, name, count == 0 ? QAttribute::UnsignedByte : QAttribute::Float,
                                     count == 0 ? 4 : count, 0, static_cast<uint>(offset), sizeof(Item), &geometry);
    attribute->setDivisor(std::is_same_v<Item, AgentInstance> ? 1 : 0);
    geometry.addAttribute(attribute);
}

QByteArray shaderSource(const QString& name, const QByteArray& define) {
    QFile file(":/shaders/" + name);
    const QByteArray version = file.open(QIODevice::ReadOnly) ? file.readLine() : QByteArray();
    return version + define + "\n" + file.readAll();
}

} // namespace

MeshEntity::MeshEntity(Qt3DCore::QNode* parent, Qt3DRender::QEffect* effect, Qt3DRender::QLayer* layer)
    : QEntity(parent), renderer_(new Qt3DRender::QGeometryRenderer(this)), vertices_(new Qt3DCore::QBuffer(this)),
      indices_(new QAttribute(new Qt3DCore::QBuffer(this), QAttribute::UnsignedInt, 1, 0, 0, 0, this)),
      texture_(new Qt3DRender::QTexture2D(this)),
      textureBox_(new Qt3DRender::QParameter("textureBox", QVector4D(0, 0, 1, 1), this)),
      toWorld_(new Qt3DRender::QParameter("toWorld", QMatrix4x4(), this)) {
    auto* geometry = new Qt3DCore::QGeometry(renderer_);
    addAttribute<Vertex>(*geometry, vertices_, "position", 3, offsetof(Vertex, position));
    geometry->setBoundingVolumePositionAttribute(geometry->attributes().front());
    addAttribute<Vertex>(*geometry, vertices_, "normal", 3, offsetof(Vertex, normal));
    addAttribute<Vertex>(*geometry, vertices_, "effect", 1, offsetof(Vertex, effect));
    addAttribute<Vertex>(*geometry, vertices_, "color", 0, offsetof(Vertex, color));
    indices_->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(indices_);
    renderer_->setGeometry(geometry);

    texture_->setMinificationFilter(Qt3DRender::QAbstractTexture::Linear);
    texture_->setMagnificationFilter(Qt3DRender::QAbstractTexture::Linear);
    texture_->addTextureImage(new StoredImage);
    auto* material = new Qt3DRender::QMaterial(this);
    material->setEffect(effect);
    material->addParameter(new Qt3DRender::QParameter("image", texture_, material));
    material->addParameter(textureBox_);
    material->addParameter(toWorld_);
    addComponent(renderer_);
    addComponent(material);
    addComponent(layer);
    setEnabled(false);
}

void MeshEntity::setMesh(const Mesh& mesh) {
    vertices_->setData(bytesOf<Vertex>(mesh.vertices));
    indices_->buffer()->setData(bytesOf<std::uint32_t>(mesh.indices));
    indices_->setCount(static_cast<uint>(mesh.indices.size()));
    renderer_->setVertexCount(static_cast<int>(mesh.indices.size()));
    setEnabled(!mesh.indices.empty());
}

void MeshEntity::setTexture(const QImage& texture, const Box& box) {
    static_cast<StoredImage*>(texture_->textureImages().front())->show(texture);
    textureBox_->setValue(QVector4D(static_cast<float>(box.min.x), static_cast<float>(box.min.y),
                                    static_cast<float>(box.size().x), static_cast<float>(box.size().y)));
}

void MeshEntity::setTransform(const Transform& toWorld) {
    QMatrix4x4 matrix;
    matrix.setColumn(0, {toQVector(withHeight(toWorld.xAxis(), 0)), 0});
    matrix.setColumn(1, {toQVector(withHeight(perpendicular(toWorld.xAxis()), 0)), 0});
    matrix.setColumn(3, {toQVector(toWorld.apply({}, 0)), 1});
    toWorld_->setValue(matrix);
}

void MeshEntity::setAgents(std::span<const AgentInstance> agents) {
    if (!instances_) {
        instances_ = new Qt3DCore::QBuffer(this);
        addAttribute<AgentInstance>(*renderer_->geometry(), instances_, "footAndRadius", 4,
                                    offsetof(AgentInstance, foot));
        addAttribute<AgentInstance>(*renderer_->geometry(), instances_, "headingAndStride", 3,
                                    offsetof(AgentInstance, heading));
        addAttribute<AgentInstance>(*renderer_->geometry(), instances_, "tint", 0, offsetof(AgentInstance, color));
    }
    setEnabled(!agents.empty());
    if (agents.empty())
        return;
    instances_->setData(bytesOf(agents));
    renderer_->setInstanceCount(static_cast<int>(agents.size()));
}

Qt3DRender::QEffect* makeEffect(Qt3DCore::QNode* parent, const QString& name, const QByteArray& define) {
    auto* program = new Qt3DRender::QShaderProgram;
    program->setVertexShaderCode(shaderSource(name + ".vert", define));
    program->setFragmentShaderCode(shaderSource(name + ".frag", define));
    auto* pass = new Qt3DRender::QRenderPass;
    pass->setShaderProgram(program);
    auto* technique = new Qt3DRender::QTechnique;
    technique->graphicsApiFilter()->setApi(Qt3DRender::QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(Qt3DRender::QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(2);
    technique->addRenderPass(pass);
    auto* effect = new Qt3DRender::QEffect(parent);
    effect->addTechnique(technique);
    return effect;
}

} // namespace waywright::editor
