#include "widgets/project/project_dialogs.h"

#include "core/base/tr.h"
#include "widgets/controls.h"
#include "widgets/tiles/tile_sheet.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace lozenge {
namespace {

/// Gives the button that accepts.
QPushButton *addAnswerButtons(QDialog &dialog, QBoxLayout &column, const QString &verb)
{
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *accept = buttons->addButton(verb, QDialogButtonBox::AcceptRole);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    column.addWidget(buttons);
    accept->setDefault(true);
    return accept;
}

/// One of a map's tilesets, and one tile of it.
class TileChooser : public QWidget {
public:
    TileChooser(const QString &title, const Map &map, Gid first, std::function<void()> changed)
        : m_map(map), m_title(title), m_label(plainLabel()), m_sheet(new TileSheet), m_changed(std::move(changed))
    {
        auto *tilesets = new QComboBox;
        tilesets->setAccessibleName(Tr::tr("%1: tileset").arg(title));
        m_sheet->setAccessibleName(title);
        for (const MapTileset &entry : map.tilesets)
            tilesets->addItem(entry.tileset->name);
        auto *column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->addWidget(m_label);
        column->addWidget(tilesets);
        column->addWidget(m_sheet, 1);
        const auto showPage = [this](int index) { m_sheet->setPage(m_map, TilePage::of(m_map.tilesets[index])); };
        const TileRef start = map.tileRef(first);
        tilesets->setCurrentIndex(start ? static_cast<int>(start.entry - map.tilesets.data()) : 0);
        showPage(tilesets->currentIndex());
        connect(tilesets, &QComboBox::currentIndexChanged, this, showPage);
        connect(m_sheet, &TileSheet::chosen, this,
                [this](const QList<int> &indices) { choose(m_sheet->page().at(indices.last())); });
        m_label->setText(title);
        QMetaObject::invokeMethod(
            this, [this, first] { m_sheet->reveal(m_sheet->page().indexOf(first)); }, Qt::QueuedConnection);
    }

    Gid chosen() const { return m_chosen; }
    void choose(Gid gid)
    {
        if (const TileRef tile = m_map.tileRef(gid)) {
            m_chosen = gid;
            m_sheet->setHighlighted({gid});
            m_label->setText(Tr::tr("%1 tile %2 of %3").arg(m_title, QString::number(tile.id), tile.tileset().name));
        }
        m_changed();
    }

private:
    const Map &m_map;
    QString m_title;
    QLabel *m_label;
    TileSheet *m_sheet;
    std::function<void()> m_changed;
    Gid m_chosen = 0;
};

} // namespace

bool confirmChange(QWidget *parent, const ProjectChange &change, const ProjectRoot &root)
{
    QDialog dialog(parent);
    dialog.setObjectName("changeList");
    dialog.setWindowTitle(change.title);
    dialog.resize(680, 440);
    auto *list = new QTreeWidget;
    list->setAccessibleName(Tr::tr("Files that change"));
    list->setHeaderLabels({Tr::tr("File"), Tr::tr("Change")});
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setTextElideMode(Qt::ElideMiddle);
    list->header()->resizeSection(0, 400);
    QList<QTreeWidgetItem *> items;
    QSet<QString> files;
    for (const ProjectChange::Line &line : change.lines) {
        items.append(new QTreeWidgetItem({QDir::toNativeSeparators(root.relative(line.path)), line.what}));
        files.insert(line.path);
    }
    list->addTopLevelItems(items);
    auto *column = new QVBoxLayout(&dialog);
    column->addWidget(plainLabel(files.size() == 1
                                     ? Tr::tr("One file changes on disk.")
                                     : Tr::tr("%L1 files change on disk: all of them, or none.").arg(files.size())));
    column->addWidget(list, 1);
    for (const QString &note : change.notes)
        column->addWidget(helpLabel(note.size() > 400 ? note.left(400) + u'…' : note));
    column->addWidget(helpLabel(Tr::tr("File > Project > Undo takes it back.")));
    addAnswerButtons(dialog, *column, Tr::tr("Apply"));
    return dialog.exec() == QDialog::Accepted;
}

QString askForNewPath(QWidget *parent, const QString &path, const ProjectRoot &root)
{
    const QFileInfo old(path);
    QDialog dialog(parent);
    dialog.setObjectName("newPath");
    dialog.setWindowTitle(Tr::tr("Rename or Move"));
    dialog.setMinimumWidth(480);
    auto *name = new QLineEdit(old.fileName());
    auto *folder = new QLineEdit(QDir::toNativeSeparators(QDir::cleanPath(root.relative(old.path()) + "/.")));
    name->setSelection(0, static_cast<int>((old.isDir() ? old.fileName() : old.completeBaseName()).size()));
    QLabel *help = helpLabel();
    auto *form = new QFormLayout;
    form->addRow(Tr::tr("&Name"), name);
    form->addRow(Tr::tr("&Folder"), folder);
    auto *column = new QVBoxLayout(&dialog);
    column->addLayout(form);
    column->addWidget(help);
    QPushButton *next = addAnswerButtons(dialog, *column, Tr::tr("List the Changes"));
    const auto typed = [&] {
        const QString file = name->text().trimmed();
        const QString suffix =
            old.isFile() && !file.contains(u'.') && !old.suffix().isEmpty() ? u'.' + old.suffix() : QString();
        return QDir::cleanPath(QDir(root.folder).filePath(QDir::fromNativeSeparators(folder->text().trimmed())) + u'/'
                               + file + suffix);
    };
    const auto check = [&] {
        const bool isTaken = QFileInfo::exists(typed()) && fileIdentity(typed()) != fileIdentity(path);
        next->setEnabled(!name->text().trimmed().isEmpty() && typed() != path && !isTaken);
        help->setText(isTaken ? Tr::tr("There is already a file of that name.")
                              : Tr::tr("The folder is relative to the project, and is made if need be."));
    };
    check();
    for (const QLineEdit *field : {name, folder})
        QObject::connect(field, &QLineEdit::textChanged, &dialog, check);
    name->setFocus();
    return dialog.exec() == QDialog::Accepted ? typed() : QString();
}

std::optional<std::pair<Gid, Gid>> askForTileReplacement(QWidget *parent, const Map &map, Gid chosen)
{
    QDialog dialog(parent);
    dialog.setObjectName("replaceTile");
    dialog.setWindowTitle(Tr::tr("Replace a Tile Everywhere"));
    dialog.resize(860, 520);
    std::function<void()> check;
    auto *from = new TileChooser(Tr::tr("Replace"), map, chosen, [&check] { check(); });
    auto *to = new TileChooser(Tr::tr("With"), map, chosen, [&check] { check(); });
    auto *row = new QHBoxLayout;
    row->setSpacing(16);
    row->addWidget(from, 1);
    row->addWidget(to, 1);
    auto *column = new QVBoxLayout(&dialog);
    column->addLayout(row, 1);
    column->addWidget(
        helpLabel(Tr::tr("In the cells, objects and templates of the whole project. Flips and turns are kept.")));
    QPushButton *next = addAnswerButtons(dialog, *column, Tr::tr("List the Changes"));
    check = [&] { next->setEnabled(from->chosen() != 0 && to->chosen() != 0 && from->chosen() != to->chosen()); };
    from->choose(chosen);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    return std::pair(from->chosen(), to->chosen());
}

} // namespace lozenge
