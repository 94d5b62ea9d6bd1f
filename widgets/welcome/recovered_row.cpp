#include "widgets/welcome/recovered_row.h"

#include "core/base/background.h"
#include "core/render/scene.h"
#include "widgets/controls.h"

#include <QDir>
#include <QGridLayout>
#include <QPushButton>

namespace lozenge {

RecoveredRow::RecoveredRow(const std::shared_ptr<RecoverySlot> &slot, const LoadOptions &options,
                           const RestoreWork &restore)
{
    setObjectName("recovered");
    auto *picture = new QLabel;
    picture->setFixedSize(112, 70);
    picture->setAlignment(Qt::AlignCenter);
    QLabel *title = plainLabel(tr("Reading unsaved work…"));
    title->setObjectName("strong");
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLabel *details = plainLabel();
    details->setWordWrap(true);
    auto *restoreButton = new QPushButton(tr("Restore"));
    auto *discardButton = new QPushButton(tr("Discard"));
    restoreButton->setDefault(true);
    restoreButton->setEnabled(false);
    discardButton->setEnabled(false);

    auto *layout = new QGridLayout(this);
    layout->setContentsMargins(10, 8, 14, 8);
    layout->setHorizontalSpacing(12);
    layout->setVerticalSpacing(2);
    layout->setColumnStretch(1, 1);
    layout->addWidget(picture, 0, 0, 2, 1);
    layout->addWidget(title, 0, 1, Qt::AlignBottom);
    layout->addWidget(details, 1, 1, Qt::AlignTop);
    layout->addWidget(restoreButton, 0, 2, 2, 1);
    layout->addWidget(discardButton, 0, 3, 2, 1);

    connect(discardButton, &QPushButton::clicked, this, [this, slot, title] {
        if (ask(this, tr("Discard this work for good?"), title->text(), {tr("Discard"), tr("Keep")}) != 0)
            return;
        slot->discard();
        deleteLater();
    });
    runInBackground(
        this,
        [slot, options, size = picture->size() * devicePixelRatioF()] {
            Result<RecoveredWork> work = slot->read(options);
            QImage small = work ? thumbnail(work->map, size) : QImage();
            return std::pair(std::move(work), std::move(small));
        },
        [=, this](std::pair<Result<RecoveredWork>, QImage> found) {
            const Result<RecoveredWork> &work = found.first;
            discardButton->setEnabled(true);
            if (!work) {
                title->setText(tr("Unsaved work was found, but cannot be read"));
                details->setText(work.error().message());
                return;
            }
            found.second.setDevicePixelRatio(devicePixelRatioF());
            picture->setPixmap(QPixmap::fromImage(found.second));
            title->setText(work->origin.title);
            const QString time = locale().toString(work->time.toLocalTime(), QLocale::ShortFormat);
            details->setText(work->origin.path.isEmpty() ? tr("Never saved. Recovered as it was at %1.").arg(time)
                                                         : tr("Unsaved changes to %1, recovered as they were at %2.")
                                                               .arg(QDir::toNativeSeparators(work->origin.path), time));
            restoreButton->setAccessibleName(tr("Restore %1").arg(work->origin.title));
            restoreButton->setEnabled(true);
            connect(restoreButton, &QPushButton::clicked, this, [this, slot, restore, recovered = *work] {
                hide();
                restore(recovered, slot);
                deleteLater();
            });
        });
}

} // namespace lozenge
