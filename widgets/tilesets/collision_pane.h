#pragma once

#include "widgets/properties/value_editors.h"
#include "widgets/workspace.h"

#include <QTimer>
#include <QWidget>

namespace lozenge {

class FieldForm;

/// One tile's collision shapes, edited with the ordinary object tools on a small map that shows only that tile.
class CollisionPane : public QWidget {
    Q_OBJECT

public:
    CollisionPane();
    ~CollisionPane() override;

    /// `context` gives the types and the folder for the shapes' properties.
    void present(const Tileset &tileset, int id, const FormContext &context);

signals:
    void shapesEdited(const lozenge::ObjectList &shapes, const QString &mergeKey);

protected:
    void resizeEvent(QResizeEvent *event) override;
    void showEvent(QShowEvent *event) override;

private:
    QWidget *addTools();
    const ObjectList &shapes() const;
    void frameTile();
    void showFields();

    Workspace m_stage;
    FormContext m_context;
    FieldForm *m_form;
    QTimer m_stale;
    int m_tile = -1;
    bool m_presenting = false;
    QString m_mergeKey;
};

} // namespace lozenge
