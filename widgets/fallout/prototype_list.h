#pragma once

#include "core/fallout/catalogue.h"

#include <QListView>

namespace lozenge {

/// A map, and the kinds of object that can be placed on it.
struct Catalogue {
    Map map;
    std::vector<fallout::CatalogueEntry> entries;
};

/// Some of a catalogue, each with its picture, name, uses and details.
class PrototypeList : public QListView {
public:
    PrototypeList();

    void present(std::shared_ptr<const Catalogue> catalogue,
                 const std::function<bool(const fallout::CatalogueEntry &)> &wanted);
    /// Null for an index that is not valid.
    const fallout::CatalogueEntry *entry(const QModelIndex &index) const;
    QModelIndex indexOf(const Object &object) const;

private:
    class Model;
    class Delegate;

    Model *m_model;
};

/// The name under which a kind of object is kept among the favourites.
QString favouriteKey(const Object &object);
/// Its picture on a plate. An item is shown as in the game's inventory.
void paintPrototype(QPainter &painter, QRect plate, const Map &map, Object object);

} // namespace lozenge
