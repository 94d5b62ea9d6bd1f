#pragma once

#include "widgets/controls.h"
#include "widgets/tiles/tile_settings.h"

#include <QWidget>

class QHBoxLayout;

namespace lozenge {

/// A row of controls above the canvas, each tied to one of the tile tools' options.
class OptionRow : public QWidget {
public:
    struct Choice {
        QString icon; ///< Empty to show the name.
        QString name;
    };

    explicit OptionRow(TileSettings &settings);

    void addSize(int TileOptions::*option, const QString &help);
    QWidget *addSwitch(bool TileOptions::*option, const QString &text, const QString &help);
    /// One button for each value of the enum, in its order.
    template <class Enum>
    void addChoices(Enum TileOptions::*option, const QList<Choice> &choices)
    {
        addButtons(
            choices, [this, option] { return static_cast<int>(m_settings.options().*option); },
            [this, option](int index) { m_settings.set(option, static_cast<Enum>(index)); });
    }
    /// Tiles or terrain.
    void addPaintChoice();
    /// The switch for random mode and, while that is on, its density.
    void addRandomMode();
    void addActionButtons(const QStringList &ids);
    /// For boxes on staggered maps, the only ones where it makes a difference.
    void addLatticeSwitch();

private:
    void addButtons(const QList<Choice> &choices, const std::function<int()> &get, const std::function<void(int)> &set);
    /// `text` has a place for the value.
    QWidget *addSlider(int TileOptions::*option, int most, const QString &name, const QString &text,
                       const QString &help);
    QHBoxLayout *addGroup();
    /// Now, and whenever an option changes.
    void keepShowing(const std::function<void()> &show);

    TileSettings &m_settings;
    QHBoxLayout *m_row;
};

} // namespace lozenge
