#include "widgets/fallout/prototype_list.h"

#include "core/fallout/fallout_game.h"
#include "core/fallout/mapping/fields.h"
#include "widgets/controls.h"
#include "widgets/favourites.h"
#include "widgets/theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace lozenge {

using fallout::CatalogueEntry;

QString favouriteKey(const Object &object)
{
    return QStringLiteral("pid %1").arg(fallout::wordOf(object.properties, fallout::names().pid));
}

void paintPrototype(QPainter &painter, QRect plate, const Map &map, Object object)
{
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(kArtPlate));
    painter.drawRoundedRect(plate, 4, 4);
    const fallout::GameData &game = fallout::gameDataOf(map);
    const auto kind = game.prototype(fallout::wordOf(object.properties, fallout::names().pid));
    if (kind && kind->inventoryFid > 0 && game.files().contains(game.artPath(kind->inventoryFid)))
        fallout::setWord(object.properties, fallout::names().fid, kind->inventoryFid);
    if (const Picture picture = map.game ? map.game->object(object, 0).value_or(ObjectArt{}).picture : Picture();
        !picture.isNull()) {
        const QSize room = plate.size().boundedTo(picture.rect.size() + QSize(4, 4)) - QSize(4, 4);
        QRect target({}, picture.rect.size().scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1}));
        target.moveCenter(plate.center());
        painter.drawImage(target, picture.image, picture.rect);
    }
    painter.restore();
}

class PrototypeList::Model : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void present(std::shared_ptr<const Catalogue> all, const std::function<bool(const CatalogueEntry &)> &wanted)
    {
        beginResetModel();
        catalogue = std::move(all);
        shown.clear();
        for (const CatalogueEntry &each : catalogue->entries) {
            if (wanted(each))
                shown.push_back(&each);
        }
        endResetModel();
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(shown.size());
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const CatalogueEntry &entry = *shown[index.row()];
        if (role == Qt::ToolTipRole)
            return plainToolTip(entry.name + u'\n' + entry.details);
        return role == Qt::AccessibleTextRole ? entry.name : QVariant();
    }

    std::shared_ptr<const Catalogue> catalogue;
    std::vector<const CatalogueEntry *> shown;
};

/// A picture, then the name with its uses, and the details under it.
class PrototypeList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(Model *model) : QStyledItemDelegate(model), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex & /*index*/) const override
    {
        return {0, 2 * option.fontMetrics.height() + 12};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const CatalogueEntry &entry = *m_model->shown[index.row()];
        const ThemeColors colors = themeColors();
        const QRect plate(option.rect.left() + 6, option.rect.top() + 2, option.rect.height() + 4,
                          option.rect.height() - 4);
        paintPrototype(*painter, plate, m_model->catalogue->map, entry.object);

        const QRect text = option.rect.adjusted(plate.width() + 14, 5, -6, -5);
        const QFontMetrics &metrics = option.fontMetrics;
        const QString marks = (entry.uses > 0 ? QStringLiteral("×%1").arg(entry.uses) : QString())
            + (favourites().contains(favouriteKey(entry.object)) ? QStringLiteral(" ★") : QString());
        painter->save();
        painter->setPen(colors.text);
        painter->drawText(
            text, Qt::AlignTop,
            metrics.elidedText(entry.name, Qt::ElideRight, text.width() - metrics.horizontalAdvance(marks) - 6));
        painter->setPen(option.state.testFlag(QStyle::State_Selected) ? colors.text : colors.mutedText);
        painter->drawText(text, Qt::AlignTop | Qt::AlignRight, marks);
        painter->drawText(text, Qt::AlignBottom, metrics.elidedText(entry.details, Qt::ElideRight, text.width()));
        painter->restore();
    }

private:
    const Model *m_model;
};

PrototypeList::PrototypeList() : m_model(new Model(this))
{
    setModel(m_model);
    setItemDelegate(new Delegate(m_model));
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
}

void PrototypeList::present(std::shared_ptr<const Catalogue> catalogue,
                            const std::function<bool(const CatalogueEntry &)> &wanted)
{
    m_model->present(std::move(catalogue), wanted);
}

const CatalogueEntry *PrototypeList::entry(const QModelIndex &index) const
{
    return index.isValid() ? m_model->shown[index.row()] : nullptr;
}

QModelIndex PrototypeList::indexOf(const Object &object) const
{
    const auto pidOf = [](const Object &each) { return fallout::wordOf(each.properties, fallout::names().pid); };
    const auto found = std::ranges::find_if(m_model->shown, [&](const CatalogueEntry *each) {
        return pidOf(each->object) == pidOf(object)
            && (pidOf(object) != 0 || each->object.className == object.className);
    });
    return m_model->index(static_cast<int>(found - m_model->shown.begin()));
}

} // namespace lozenge
