#pragma once

#include "core/map/tileset.h"

#include <QTimer>
#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;
class QSpinBox;

namespace lozenge {

/// The frames of the first of the selected tiles, playing.
class AnimationPane : public QWidget {
    Q_OBJECT

public:
    AnimationPane();

    void present(const Tileset &tileset, const QList<int> &selected);
    void addFrame(int tile);
    void stopPicking();

signals:
    void framesEdited(const QList<lozenge::Frame> &frames, const QString &mergeKey);
    void pickingChanged(bool on);

protected:
    void showEvent(QShowEvent *event) override;

private:
    QLayout *makeFrameButtons();
    QPixmap tilePixmap(int id, int side) const;
    QList<int> chosenRows() const;
    void showDuration();
    void setDuration(int milliseconds);
    void moveFrame(int by);
    void removeFrames();
    void play();

    Tileset m_tileset;
    QList<int> m_selected;
    QList<Frame> m_frames;
    int m_playing = 0;
    QTimer m_clock;
    QLabel *m_preview;
    QLabel *m_help;
    QListWidget *m_list;
    QSpinBox *m_duration;
    QPushButton *m_pick;
    QPushButton *m_fromSelection;
};

} // namespace lozenge
