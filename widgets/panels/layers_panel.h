#pragma once

#include <QWidget>

class QLabel;
class QSlider;
class QTreeWidget;
class QTreeWidgetItem;

namespace lozenge {

class Workspace;
struct Layer;

/// The layer tree, top layer first, with the current layer's opacity.
class LayersPanel : public QWidget {
    Q_OBJECT

public:
    explicit LayersPanel(Workspace &workspace);
    void renameCurrent();

private:
    QLayout *makeButtons();
    void showLayers();
    void showBranch(QTreeWidgetItem &parent, const std::vector<Layer> &layers, bool shown);
    void showSelection();
    void takeSelection();
    void toggle(const QTreeWidgetItem *item, int column);
    void rename(const QTreeWidgetItem *item);
    void setOpacity(int percent);
    void showMenu(QPoint globalPosition, int onlyGroup);

    Workspace &m_workspace;
    QTreeWidget *m_tree;
    QSlider *m_opacity;
    QLabel *m_percent;
    bool m_showing = false; ///< The widgets are being set from the document, not by the user.
};

} // namespace lozenge
