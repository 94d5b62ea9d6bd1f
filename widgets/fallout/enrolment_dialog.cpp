#include "core/base/tr.h"
#include "core/fallout/fallout_file.h"
#include "core/fallout/fallout_game.h"
#include "core/fallout/rules/enrolment.h"
#include "widgets/controls.h"
#include "widgets/fallout/fallout_form.h"
#include "widgets/fallout/parts.h"
#include "widgets/workspace.h"

#include <QAction>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>

namespace lozenge {
namespace {

bool gameListsMap(const Document &document)
{
    return std::ranges::contains(fallout::gameDataOf(document.map()).maps(),
                                 QFileInfo(document.path()).completeBaseName().toLower(), &fallout::ListedMap::file);
}

QString describeEnrolment(const Result<fallout::Enrolment> &plan)
{
    if (!plan)
        return Tr::tr("It cannot be added: %1.").arg(plan.error().message());
    QStringList lines{plan->list ? Tr::tr("It becomes map %1, at the end of\n%2")
                                       .arg(plan->number)
                                       .arg(QDir::toNativeSeparators(plan->list->path))
                                 : Tr::tr("It is map %1 already.").arg(plan->number)};
    if (plan->variables)
        lines.append(
            Tr::tr("Its variables go into a new file,\n%1").arg(QDir::toNativeSeparators(plan->variables->path)));
    return lines.join(QStringLiteral("\n\n"));
}

void enrolMap(Workspace &workspace)
{
    const Map map = workspace.document()->map();
    const QString path = workspace.document()->path();
    FalloutForm form(workspace.window(), Tr::tr("Add to the Game"));
    QLineEdit *name = form.add(Tr::tr("Name"), new QLineEdit(QFileInfo(path).completeBaseName()));
    name->selectAll();
    QStringList tunes;
    for (const fallout::ListedMap &listed : fallout::gameDataOf(map).maps())
        tunes.append(listed.music);
    tunes.removeAll(QString());
    tunes.removeDuplicates();
    tunes.sort();
    const QComboBox *music = form.addChoice(Tr::tr("Music"), QStringList{Tr::tr("None")} + tunes, 0);
    QLabel *summary = form.add({}, helpLabel(), true);
    summary->setObjectName("enrolmentSummary");
    const auto plan = [&] {
        return fallout::planEnrolment(map, path,
                                      {.name = name->text(), .music = tunes.value(music->currentIndex() - 1)});
    };
    const auto preview = [&] {
        const Result<fallout::Enrolment> planned = plan();
        summary->setText(describeEnrolment(planned));
        form.allowOk(planned && (planned->list || planned->variables));
    };
    QObject::connect(name, &QLineEdit::textChanged, &form, preview);
    preview();
    if (!form.run())
        return;

    if (const Result<> done = plan().and_then(fallout::enrol); !done)
        return workspace.notify(done.error());
    for (const Editor *editor : workspace.editors())
        rereadGame(editor->document());
    if (workspace.editor())
        workspace.editor()->hideBanner("enrol");
    if (workspace.document() && gameListsMap(*workspace.document()))
        workspace.notify(Notice{Tr::tr("The game lists this map now, and exits can lead to it.")});
    else
        workspace.notify(
            Error{Tr::tr("It was added, but a game folder that comes earlier has a maps.txt of its own.")});
}

} // namespace

void installEnrolment(Workspace &workspace)
{
    QAction *enrol = workspace.addAction({.id = "fallout.enrol",
                                          .text = Tr::tr("Add to the Game…"),
                                          .menu = Menu::Map,
                                          .group = 61,
                                          .onlyFor = fallout::isFalloutMap},
                                         [&workspace] { enrolMap(workspace); });
    QObject::connect(&workspace, &Workspace::editorAdded, &workspace, [enrol](Editor *editor) {
        const auto followPath = [enrol, editor, path = editor->document().path()]() mutable {
            Document &document = editor->document();
            if (std::exchange(path, document.path()) == document.path() || !fallout::isFalloutMap(document.map()))
                return;
            rereadGame(document); // The game's files may lie beside its new place.
            editor->hideBanner("enrol");
            if (path.endsWith(u".map", Qt::CaseInsensitive) && !fallout::gameDataOf(document.map()).maps().empty()
                && !gameListsMap(document)) {
                editor->showBanner(
                    "enrol",
                    {Tr::tr("The game cannot load this map until maps.txt lists it."),
                     {{Tr::tr("Add to the Game…"), [enrol] { enrol->trigger(); }}, {Tr::tr("Not Now"), {}}}});
            }
        };
        QObject::connect(&editor->document(), &Document::fileStateChanged, editor, followPath, Qt::QueuedConnection);
    });
}

} // namespace lozenge
