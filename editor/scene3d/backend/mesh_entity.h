#pragma once

#include "scene3d/model/agents_and_props.h"

#include <QImage>
#include <Qt3DCore/QEntity>

namespace Qt3DCore {
class QAttribute;
class QBuffer;
} // namespace Qt3DCore

namespace Qt3DRender {
class QAbstractTexture;
class QEffect;
class QGeometryRenderer;
class QLayer;
class QParameter;
} // namespace Qt3DRender

namespace waywright::editor {

/// A Qt3D entity that draws one textured mesh, either once or instanced for agents.
class MeshEntity : public Qt3DCore::QEntity {
public:
    MeshEntity(Qt3DCore::QNode* parent, Qt3DRender::QEffect* effect, Qt3DRender::QLayer* layer);

    void setMesh(const Mesh& mesh);
    /// Sets the texture, which covers this box of the mesh's own xy coordinates.
    void setTexture(const QImage& texture, const Box& box);
    void setTransform(const Transform& toWorld);
    void setAgents(std::span<const AgentInstance> agents);

private:
    Qt3DRender::QGeometryRenderer* renderer_;
    Qt3DCore::QBuffer* vertices_;
    Qt3DCore::QAttribute* indices_;
    Qt3DCore::QBuffer* instances_ = nullptr;
    Qt3DRender::QAbstractTexture* texture_;
    Qt3DRender::QParameter* textureBox_;
    Qt3DRender::QParameter* toWorld_;
};

/// Loads resources/shaders/NAME.vert and NAME.frag, inserting `define` after their #version line.
Qt3DRender::QEffect* makeEffect(Qt3DCore::QNode* parent, const QString& name, const QByteArray& define = {});

} // namespace waywright::editor
