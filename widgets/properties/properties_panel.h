#pragma once

#include "widgets/properties/project_types.h"
#include "widgets/properties/value_editors.h"

#include <QTimer>
#include <QWidget>

class QButtonGroup;

namespace lozenge {

class Document;
class FieldForm;

/// A tileset, and some tiles of it.
struct TileFocus {
    Gid firstGid = 0;
    QList<int> ids;
};

/// The fields of whatever was chosen last: the map, layers, objects, a tileset or tiles.
class PropertiesPanel : public QWidget {
    Q_OBJECT

public:
    enum class Subject : std::uint8_t { Map, Layer, Object, Tileset, Tile };

    explicit PropertiesPanel(Workspace &workspace);

    /// Brings the panel to the front, and the focus to that field if it has one.
    void reveal(Subject subject, const QString &fieldId = {});
    /// The one last named by Workspace::tilesFocused(), else the brush's, else the first. It may not exist.
    TileFocus tileFocus() const;
    /// For any form on the current document.
    FormContext formContext();
    /// Lets a feature rearrange the fields of the selected objects. It may run on another thread.
    using ObjectFieldsFilter = std::function<void(Fields &, const Map &, const QSet<int> &objectIds)>;
    void setObjectFieldsFilter(ObjectFieldsFilter filter) { m_objectFilter = std::move(filter); }

signals:
    void objectPickRequested(const std::function<void(int id)> &chosen);
    void objectShowRequested(int id);

protected:
    void showEvent(QShowEvent *event) override;

private:
    void follow(Subject subject);
    void followSelection();
    void refresh();
    void showSubjects(const TileFocus &tiles);

    Workspace &m_workspace;
    ProjectTypes m_types;
    ObjectFieldsFilter m_objectFilter;
    FieldForm *m_form;
    QButtonGroup *m_subjects;
    QTimer m_stale;
    Subject m_subject = Subject::Layer;
    TileFocus m_tiles;
    QList<int> m_layers;
    QSet<int> m_objects;
    bool m_movedOn = false;
    int m_showing = 0; ///< Counts refreshes, so that a slow one cannot land on top of a later one.
};

PropertiesPanel &installProperties(Workspace &workspace);

} // namespace lozenge
