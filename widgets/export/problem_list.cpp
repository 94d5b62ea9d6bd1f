#include "widgets/export/problem_list.h"

#include "core/base/tr.h"
#include "core/exports/map_references.h"
#include "widgets/canvas/canvas.h"
#include "widgets/controls.h"
#include "widgets/project/go_to_spot.h"
#include "widgets/workspace.h"

#include <QClipboard>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGuiApplication>
#include <QListView>
#include <QPushButton>
#include <QStringListModel>
#include <QVBoxLayout>

namespace lozenge {
namespace {

constexpr QLatin1StringView kProblemListName{"problems"};

void listProblems(Workspace &workspace, std::vector<Problem> problems)
{
    auto *dialog = new QDialog(workspace.window());
    dialog->setObjectName(kProblemListName);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Problems in %1").arg(workspace.document()->title()));
    dialog->resize(640, 220);
    QStringList lines;
    for (const Problem &problem : problems)
        lines.append(problem.text.simplified());
    auto *list = new QListView;
    list->setAccessibleName(Tr::tr("Problems"));
    list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    list->setUniformItemSizes(lines.size() > 1000);
    list->setWordWrap(!list->uniformItemSizes());
    list->setModel(new QStringListModel(lines, list));
    list->setCurrentIndex(list->model()->index(0, 0));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    const QPushButton *again = buttons->addButton(Tr::tr("Check &Again"), QDialogButtonBox::ActionRole);
    const QPushButton *copy = buttons->addButton(Tr::tr("Copy &List"), QDialogButtonBox::ActionRole);
    auto *layout = new QVBoxLayout(dialog);
    layout->addWidget(helpLabel(
        Tr::tr("%L1 found. Click a line, or press Enter, to go to its layer, cell or object.").arg(lines.size())));
    layout->addWidget(list);
    layout->addWidget(buttons);

    const auto goTo = [&workspace, problems = std::move(problems)](const QModelIndex &line) {
        const Problem &problem = problems[line.row()];
        goToSpot(*workspace.canvas(), {.layerId = problem.layerId, .objectId = problem.objectId, .cell = problem.cell});
    };
    QObject::connect(list, &QListView::clicked, dialog, goTo);
    QObject::connect(list, &QListView::activated, dialog, goTo);
    QObject::connect(again, &QPushButton::clicked, dialog, [&workspace] { showMapProblems(workspace); });
    QObject::connect(copy, &QPushButton::clicked, dialog,
                     [lines] { QGuiApplication::clipboard()->setText(lines.join(u'\n') + u'\n'); });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
    QObject::connect(&workspace, &Workspace::documentChanged, dialog, &QDialog::close);
    for (QPushButton *button : dialog->findChildren<QPushButton *>())
        button->setAutoDefault(false);
    // In a corner, as problems are brought to the middle of the canvas.
    dialog->move(workspace.canvas()->mapToGlobal(QPoint(8, 8)));
    dialog->show();
}

} // namespace

void showMapProblems(Workspace &workspace)
{
    workspace.runTask(
        Tr::tr("Checking %1").arg(workspace.document()->title()),
        [map = workspace.document()->map()](Progress &) { return checkMap(map); },
        [&workspace, checked = workspace.document()](std::vector<Problem> problems) {
            for (QDialog *earlier : workspace.window()->findChildren<QDialog *>(kProblemListName))
                earlier->close();
            if (problems.empty())
                workspace.notify(Notice{Tr::tr("No problems found.")});
            else if (workspace.document() == checked)
                listProblems(workspace, std::move(problems));
        });
}

} // namespace lozenge
