#include "tests/app/window_fixture.h"
#include "tests/support/suite.h"
#include "widgets/action_index.h"

namespace lozenge::test {

/// The tables in docs/keys.md are made from the actions. `./dev keys` writes them again.
class KeysPageTest : public QObject {
    Q_OBJECT

    static QString keyTables(const Workspace &workspace)
    {
        QString text;
        std::optional<Menu> menu;
        for (const Workspace::RegisteredAction *entry : actionsInMenuOrder(workspace)) {
            const ActionSpec &spec = entry->spec;
            QStringList keys;
            for (const QKeySequence &key : spec.keys) {
                if (!key.isEmpty())
                    keys.append(u'`' + key.toString() + u'`');
            }
            if (keys.isEmpty())
                continue;
            if (std::exchange(menu, spec.menu) != spec.menu)
                text += "\n## " + menuTitle(spec.menu).remove(u'&') + "\n\n| Command | Keys |\n|---|---|\n";
            const QString place = spec.submenu.isEmpty() ? QString() : spec.submenu + " > ";
            text += "| " + QString(place + spec.text).remove(u'&').remove(u'…') + " | " + keys.join(", ") + " |\n";
        }
        return text;
    }

private slots:
    void thePageListsTheRealKeys()
    {
        const QByteArray marker = "<!-- ./dev keys writes the rest of this page from the editor's actions. -->\n";
        QFile page(sourcePath("docs/keys.md"));
        const bool rewrite = qEnvironmentVariableIsSet("LOZENGE_WRITE_KEYS");
        QVERIFY(page.open((rewrite ? QIODevice::ReadWrite : QIODevice::ReadOnly) | QIODevice::Text));
        const QByteArray text = page.readAll();
        QVERIFY(text.contains(marker));
        const QByteArray wanted =
            text.left(text.indexOf(marker)) + marker + keyTables(WindowFixture().workspace()).toUtf8();
        if (rewrite)
            QVERIFY(page.resize(0) && page.write(wanted) == wanted.size());
        else
            QVERIFY2(text == wanted, "docs/keys.md is out of date: run ./dev keys");
    }
};

LOZENGE_TEST(KeysPageTest)

} // namespace lozenge::test

#include "keys_page_test.moc"
