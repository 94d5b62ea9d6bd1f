#include "core/project/project.h"
#include "tests/app/window_fixture.h"
#include "tests/core/formats/case_folder.h"

namespace lozenge::test {

class ClassColorsTest : public QObject {
    Q_OBJECT

private slots:
    void theCanvasFollowsTheProject()
    {
        const CaseFolder folder;
        const auto setColor = [&](const QByteArray &color) {
            folder.write("p.tiled-project",
                         R"({"propertyTypes": [{"name": "Door", "type": "class", "color": ")" + color + R"("}]})");
        };
        setColor("#ff00c000");
        const QString path = folder.write(
            "m.tmx",
            tmxAround(R"(<objectgroup><object type="Door" x="3" y="3" width="26" height="26"/></objectgroup>)"));
        WindowFixture fixture;
        fixture.workspace().addEditor(std::make_unique<Document>(folder.open("m.tmx"), path));
        const auto shows = [&](QRgb color) {
            const QImage image = fixture.canvas().grab().toImage();
            for (int y = 0; y < image.height(); ++y) {
                if (image.pixel(image.width() / 2 + 9, y) == color)
                    return true;
            }
            return false;
        };
        QTRY_VERIFY(shows(qRgb(0, 192, 0)));
        setColor("#c000c0");
        emit fixture.workspace().project()->typesChanged();
        QTRY_VERIFY(shows(qRgb(192, 0, 192)));
    }
};

LOZENGE_TEST(ClassColorsTest)

} // namespace lozenge::test

#include "class_colors_test.moc"
