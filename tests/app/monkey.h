#pragma once

#include "tests/app/window_fixture.h"

#include <QElapsedTimer>

#include <random>

class QEventLoop;

namespace lozenge::test {

/// Clicks, drags, scrolls and types at random in whatever window is in front, through the window system's own queue.
/// It names no file outside its folder: it answers file dialogs itself, and keeps out of fields that hold a path.
class Monkey : public QObject {
public:
    Monkey(WindowFixture &fixture, QString folder, unsigned seed);

    /// Stops early if it closes the window. Returns how many clicks, drags, scrolls and keys it made.
    int play(int events);

private:
    int below(qsizetype limit) { return static_cast<int>(m_random() % static_cast<unsigned>(limit)); }
    template <class List>
    auto oneOf(const List &list)
    {
        return list[below(std::ssize(list))];
    }

    void step();
    void act(QWidget &front);
    void answerFileDialog(QFileDialog &dialog);
    QPoint somewhereIn(QWidget &front);
    Qt::KeyboardModifiers someModifiers();
    void drag(QWidget &front);
    void scroll(QWidget &front);
    void type(QWidget &front);
    void useCommand();

    WindowFixture &m_fixture;
    QString m_folder;
    std::mt19937 m_random;
    int m_made = 0;
    int m_wanted = 0;
    int m_stepLoopLevel = 0; ///< Of the innermost step that has not returned.
    QElapsedTimer m_sinceIdle;
    QEventLoop *m_loop = nullptr;
};

} // namespace lozenge::test
