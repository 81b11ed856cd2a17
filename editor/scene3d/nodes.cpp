#include "scene3d/nodes.h"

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
void addField(Qt3DCore::QGeometry& geometry, Qt3DCore::QBuffer* buffer, const char* name, uint count,
              std::size_t offset) {
    auto* field = new QAttribute(buffer, name, count == 0 ? QAttribute::UnsignedByte : QAttribute::Float,
                                 count == 0 ? 4 : count, 0, static_cast<uint>(offset), sizeof(Item), &geometry);
    field->setDivisor(std::is_same_v<Item, Figure> ? 1 : 0);
    geometry.addAttribute(field);
}

QByteArray shaderSource(const QString& name, const QByteArray& define) {
    QFile file(":/shaders/" + name);
    const QByteArray version = file.open(QIODevice::ReadOnly) ? file.readLine() : QByteArray();
    return version + define + "\n" + file.readAll();
}

} // namespace

Solid::Solid(Qt3DCore::QNode* parent, Qt3DRender::QEffect* effect, Qt3DRender::QLayer* layer)
    : QEntity(parent), renderer_(new Qt3DRender::QGeometryRenderer(this)), vertices_(new Qt3DCore::QBuffer(this)),
      indices_(new QAttribute(new Qt3DCore::QBuffer(this), QAttribute::UnsignedInt, 1, 0, 0, 0, this)),
      texture_(new Qt3DRender::QTexture2D(this)),
      pictureBox_(new Qt3DRender::QParameter("pictureBox", QVector4D(0, 0, 1, 1), this)),
      toWorld_(new Qt3DRender::QParameter("toWorld", QMatrix4x4(), this)) {
    auto* geometry = new Qt3DCore::QGeometry(renderer_);
    addField<Vertex>(*geometry, vertices_, "position", 3, offsetof(Vertex, position));
    geometry->setBoundingVolumePositionAttribute(geometry->attributes().front());
    addField<Vertex>(*geometry, vertices_, "normal", 3, offsetof(Vertex, normal));
    addField<Vertex>(*geometry, vertices_, "effect", 1, offsetof(Vertex, effect));
    addField<Vertex>(*geometry, vertices_, "color", 0, offsetof(Vertex, color));
    indices_->setAttributeType(QAttribute::IndexAttribute);
    geometry->addAttribute(indices_);
    renderer_->setGeometry(geometry);

    texture_->setMinificationFilter(Qt3DRender::QAbstractTexture::Linear);
    texture_->setMagnificationFilter(Qt3DRender::QAbstractTexture::Linear);
    texture_->addTextureImage(new StoredImage);
    auto* material = new Qt3DRender::QMaterial(this);
    material->setEffect(effect);
    material->addParameter(new Qt3DRender::QParameter("picture", texture_, material));
    material->addParameter(pictureBox_);
    material->addParameter(toWorld_);
    addComponent(renderer_);
    addComponent(material);
    addComponent(layer);
    setEnabled(false);
}

void Solid::setMesh(const Mesh& mesh) {
    vertices_->setData(bytesOf<Vertex>(mesh.vertices));
    indices_->buffer()->setData(bytesOf<std::uint32_t>(mesh.indices));
    indices_->setCount(static_cast<uint>(mesh.indices.size()));
    renderer_->setVertexCount(static_cast<int>(mesh.indices.size()));
    setEnabled(!mesh.indices.empty());
}

void Solid::setPicture(const QImage& picture, const Box& box) {
    static_cast<StoredImage*>(texture_->textureImages().front())->show(picture);
    pictureBox_->setValue(QVector4D(static_cast<float>(box.min.x), static_cast<float>(box.min.y),
                                    static_cast<float>(box.size().x), static_cast<float>(box.size().y)));
}

void Solid::place(const Transform& toWorld) {
    const Floats along = toFloats(raised(toWorld.xAxis(), 0));
    const Floats origin = toFloats(toWorld.apply({}, 0));
    toWorld_->setValue(QMatrix4x4(along[0], -along[1], 0, origin[0], along[1], along[0], 0, origin[1], 0, 0, 1,
                                  origin[2], 0, 0, 0, 1));
}

void Solid::setFigures(std::span<const Figure> figures) {
    if (!instances_) {
        instances_ = new Qt3DCore::QBuffer(this);
        addField<Figure>(*renderer_->geometry(), instances_, "footAndRadius", 4, offsetof(Figure, foot));
        addField<Figure>(*renderer_->geometry(), instances_, "headingAndStride", 3, offsetof(Figure, heading));
        addField<Figure>(*renderer_->geometry(), instances_, "tint", 0, offsetof(Figure, color));
    }
    setEnabled(!figures.empty());
    if (figures.empty())
        return;
    instances_->setData(bytesOf(figures));
    renderer_->setInstanceCount(static_cast<int>(figures.size()));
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
