#pragma once

#include "core/map/conventions.h"
#include "core/map/qt_geometry.h"
#include "core/starter/sheet.h"
#include "core/starter/stage.h"
#include "core/starter/starter_art.h"

namespace lozenge::starter {

using Drawing = std::function<void(Stage &)>;

/// A sheet of things that stand at `foot`, which is measured from their cell's centre.
class StandingSheet : public Sheet {
public:
    StandingSheet(const QString &name, const Plane &plane, Vec foot, double cellsAcross, Options options)
        : Sheet(name, frameFor(plane, foot, cellsAcross)), m_plane(plane),
          m_foot(plane.centreIn(frameFor(plane, foot, cellsAcross)) + toQt(foot)),
          m_layer(options.falloutLayers ? QStringLiteral("objects") : kPropsLayer)
    {
    }

    Tile &stand(const QString &name, const Drawing &draw, double degrees = 0)
    {
        QImage picture = blank();
        {
            Stage stage(picture, m_plane, m_foot, degrees);
            draw(stage);
        }
        return add(std::move(picture), Properties{Property::ofBool(kBlocksProperty, true)} + labelled(name, m_layer));
    }

    /// One tile for each side that it can be seen from.
    void standFacing(const QString &name, const Drawing &draw, const Properties &extra = {})
    {
        const int first = nextId();
        const int sides = m_plane.grid.sides();
        for (int facing = 0; facing < sides; ++facing) {
            Properties &properties = stand(facing == 0 ? name : QString(), draw, facing * 360.0 / sides).properties;
            properties += extra;
            properties.append(facings([&](int turn) { return first + (facing + turn) % sides; }));
        }
    }

    Property facings(const std::function<int(int turn)> &tileAfter) const
    {
        QStringList ids;
        for (int turn = 0; turn < m_plane.grid.sides(); ++turn)
            ids.append(QString::number(tileAfter(turn)));
        return Property::ofText(kFacingsProperty, ids.join(u','));
    }

private:
    static QRect frameFor(const Plane &plane, Vec foot, double cellsAcross)
    {
        const double half = plane.grid.cellBox().width() * cellsAcross / 2 + plane.unit * 0.5;
        const double deep = plane.grid.cellBox().height() * cellsAcross / 2 + plane.unit * 0.2;
        return plane.frame(WorldRect{-half, -deep - plane.unit * 2, half, deep}.translated(foot));
    }

    const Plane &m_plane;
    QPointF m_foot;
    QString m_layer;
};

} // namespace lozenge::starter
