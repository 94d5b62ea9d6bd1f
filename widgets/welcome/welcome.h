#pragma once

#include "widgets/welcome/recovered_row.h"

#include <QScrollArea>

class QGridLayout;
class QVBoxLayout;

namespace lozenge {

class Workspace;

/// What the window shows when no map is current: recovered work, new maps, recent ones and samples.
class Welcome : public QScrollArea {
    Q_OBJECT

public:
    explicit Welcome(Workspace &workspace);

    /// Offers the work that editors which no longer run left behind. Returns how many maps that is.
    int offerRecoveredWork(const LoadOptions &options, const RestoreWork &restore);
    void showRecentMaps();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    using Links = QList<std::pair<QString, QString>>; ///< Each a text and the id of an action.

    QWidget *addSection(const QString &title, const Links &links);
    void addGridCards();
    void addSampleCards();

    Workspace &m_workspace;
    QVBoxLayout *m_column;
    QVBoxLayout *m_recovered;
    QWidget *m_recent = nullptr;
    /// Pictures are drawn once the screen is seen, so that opening a file does not wait for them.
    std::vector<std::function<void()>> m_pictureJobs;
};

} // namespace lozenge
