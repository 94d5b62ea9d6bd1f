// The real program on an X server of its own, under a window manager. Offscreen, no window ever loses the keyboard.
#include "tests/app/commands/finding.h"

#include <QElapsedTimer>
#include <QProcess>

namespace lozenge::test {

class WindowManagerTest : public QObject {
    Q_OBJECT

    static constexpr int kPatience = 20'000; // Milliseconds.

    void start(QProcess &process, const QString &program, const QStringList &arguments) const
    {
        process.setProcessEnvironment(m_environment);
        process.start(program, arguments);
    }

    static void stop(QProcess &process)
    {
        process.terminate();
        if (process.state() != QProcess::NotRunning && !process.waitForFinished(5000))
            process.kill();
        process.waitForFinished();
    }

    QString xdotool(const QStringList &arguments) const
    {
        QProcess process;
        start(process, "xdotool", arguments);
        process.waitForFinished(kPatience);
        return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
    }

    void awaitTitle(const QString &title) const
    {
        if (!QTest::currentTestFailed())
            QTRY_COMPARE_WITH_TIMEOUT(xdotool({"getactivewindow", "getwindowname"}), title, kPatience);
    }

    /// With no click before the key. The ground is full, so a selection that is deleted leaves holes; a brush leaves
    /// none.
    void expectSelectingToWork(const QString &name)
    {
        if (QTest::currentTestFailed())
            return;
        const TilesByCell before = tilesOn(m_folder.load(name));
        xdotool(
            QString("key r mousemove 600 380 mousedown 1 mousemove 630 400 mousemove 680 440 mouseup 1").split(u' '));
        // A key can overtake a click, which goes by way of the window manager.
        QTRY_COMPARE_WITH_TIMEOUT(xdotool({"key", "Delete", "getactivewindow", "getwindowname"}), name + "* – Lozenge",
                                  kPatience);
        xdotool({"key", "ctrl+s"});
        awaitTitle(name + " – Lozenge");
        const TilesByCell after = tilesOn(m_folder.load(name));
        QVERIFY(after.size() < before.size() && std::ranges::includes(before, after, std::less<>()));
    }

    MapFolder m_folder;
    QProcessEnvironment m_environment = QProcessEnvironment::systemEnvironment();
    QProcess m_server;
    QProcess m_manager;
    QProcess m_editor;

private slots:
    void initTestCase()
    {
        if (!needProgram("Xvfb") || !needProgram("openbox") || !needProgram("xdotool"))
            return;
        m_server.start("Xvfb", {"-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"});
        QVERIFY(m_server.waitForReadyRead(kPatience));
        m_environment.insert("DISPLAY", ':' + m_server.readLine().trimmed());
        m_environment.insert("QT_QPA_PLATFORM", "xcb");
        m_environment.insert("HOME", m_folder.path({}));
        m_environment.insert("LOZENGE_HOME", m_folder.path("home"));
        for (const char *name : {"QT_QPA_PLATFORMTHEME", "XDG_CURRENT_DESKTOP", "DESKTOP_SESSION",
                                 "DBUS_SESSION_BUS_ADDRESS", "SESSION_MANAGER"})
            m_environment.remove(name);
        start(m_manager, "openbox", {"--sm-disable"});
        QTRY_VERIFY_WITH_TIMEOUT(!xdotool({"get_num_desktops"}).isEmpty(), kPatience);
    }

    void cleanup() { stop(m_editor); }

    void cleanupTestCase()
    {
        stop(m_manager);
        stop(m_server);
    }

    void keysWorkAfterAMapThatTakesAMomentToOpen()
    {
        // Longer than the window simply waits for, and shorter than it takes to show progress.
        constexpr int kLoadTime = 90; // Milliseconds.
        Map map = m_folder.load();
        scatterTiles(map, 1, map.extent(), {2}, 0);
        map.layers.push_back(map.makeLayer(LayerKind::Objects, "ballast"));
        map.layers.back().visible = false;
        for (qint64 time = 0; time < kLoadTime;) {
            for (int count = 500 + map.nextObjectId; count > 0; --count)
                addObject(map, 2, {.name = "x", .properties = {Property::ofInt("n", count)}});
            LOZENGE_VERIFY_OK(saveMap(map, m_folder.path("slow.tmx")));
            QElapsedTimer clock;
            clock.start();
            m_folder.load("slow.tmx");
            time = clock.elapsed();
        }
        start(m_editor, programPath("lozenge"), {m_folder.path("slow.tmx")});
        awaitTitle("slow.tmx – Lozenge");
        expectSelectingToWork("slow.tmx");
    }

    void keysWorkAfterTheFirstSave()
    {
        start(m_editor, programPath("lozenge"), {m_folder.path()});
        awaitTitle("map.tmx – Lozenge");
        xdotool({"key", "ctrl+n"});
        awaitTitle("New Map");
        xdotool({"key", "Return"});
        awaitTitle("Untitled – Lozenge");
        xdotool({"key", "f", "mousemove", "640", "400", "click", "1"});
        awaitTitle("Untitled* – Lozenge");
        xdotool({"key", "ctrl+s"});
        awaitTitle("Save As");
        xdotool({"type", "--delay", "2", m_folder.path("first.tmx")});
        xdotool({"key", "Return"});
        awaitTitle("first.tmx – Lozenge");
        expectSelectingToWork("first.tmx");
    }
};

LOZENGE_TEST(WindowManagerTest)

} // namespace lozenge::test

#include "window_manager_test.moc"
