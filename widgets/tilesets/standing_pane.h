#pragma once

#include "core/edit/properties/fields.h"

#include <QWidget>

class QButtonGroup;
class QCheckBox;
class QLabel;
class QPushButton;

namespace lozenge {

class FootprintView;

/// Whether the selected tiles block walkers, and the first one's facings and footprint.
class StandingPane : public QWidget {
    Q_OBJECT

public:
    StandingPane();

    void present(const Map &map, Gid firstGid, const QList<int> &selected);
    /// For the facing that waits for one.
    void takeTile(int id);
    void stopPicking() { waitFor(-1); }

signals:
    void edited(const QString &text, const lozenge::Field::Change &change);
    void pickingChanged(bool on);

private:
    /// -1 for none.
    void waitFor(int facing);
    void changeFacings(const QList<int> &facings);

    Gid m_firstGid = 0;
    QList<int> m_selected;
    QList<int> m_facings;
    int m_waiting = -1;
    QCheckBox *m_blocks;
    QButtonGroup *m_slots;
    QPushButton *m_fromSelection;
    QPushButton *m_clear;
    QLabel *m_help;
    FootprintView *m_footprint;
};

} // namespace lozenge
