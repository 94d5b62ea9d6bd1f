#include "widgets/export/export_dialog.h"

#include "core/geometry/camera.h"
#include "widgets/controls.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>

namespace lozenge {
namespace {

QString withExportSuffix(const QString &path, const QString &ending)
{
    return (exportFormatOf(path) ? path.left(path.lastIndexOf(u'.')) : path) + ending;
}

} // namespace

QString offeredExportPath(const QString &path, ExportFormat format, const Map &map, const QString &mapPath)
{
    const QString suffix = u'.' + suffixOf(format);
    const QString plain = withExportSuffix(path, suffix);
    return ownFilesAmong(exportTargets(map, plain), map, mapPath).isEmpty()
        ? plain
        : withExportSuffix(path, "-export" + suffix);
}

ExportDialog::ExportDialog(QWidget *parent, Map map, QString mapPath, ExportRequest start)
    : QDialog(parent), m_map(std::move(map)), m_mapPath(std::move(mapPath)), m_start(std::move(start)),
      m_formats(new QButtonGroup(this)), m_file(new QLineEdit(QDir::toNativeSeparators(m_start.path))),
      m_scaleRow(new QWidget), m_scale(new QDoubleSpinBox),
      m_localIds(new QCheckBox(tr("Number tiles &within each tileset, as Tiled does"))), m_outcome(helpLabel())
{
    setWindowTitle(tr("Export"));
    setMinimumWidth(560);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(makeFormatChoice());

    const auto labelFor = [](const QString &text, QWidget *field) {
        QLabel *label = plainLabel(text);
        label->setBuddy(field);
        label->setMinimumWidth(40);
        field->setAccessibleName(QString(text).remove(u'&'));
        return label;
    };
    auto *browseButton = new QPushButton(tr("&Browse…"));
    browseButton->setAutoDefault(false);
    auto *fileRow = new QHBoxLayout;
    fileRow->addWidget(labelFor(tr("&File"), m_file));
    fileRow->addWidget(m_file, 1);
    fileRow->addWidget(browseButton);
    layout->addLayout(fileRow);

    m_scale->setRange(0.1, 100 * Camera::kMaxZoom);
    m_scale->setDecimals(1);
    m_scale->setSingleStep(25);
    m_scale->setSuffix(tr("%"));
    m_scale->setValue(100 * m_start.png.scale);
    auto *scaleLayout = new QHBoxLayout(m_scaleRow);
    scaleLayout->setContentsMargins({});
    scaleLayout->addWidget(labelFor(tr("&Scale"), m_scale));
    scaleLayout->addWidget(m_scale);
    scaleLayout->addStretch();
    m_localIds->setChecked(m_start.numbering == CsvNumbering::WithinTileset);
    layout->addWidget(m_scaleRow);
    layout->addWidget(m_localIds);
    m_outcome->setAlignment(Qt::AlignTop);
    layout->addWidget(m_outcome, 1);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_export = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    layout->addWidget(buttons);
    m_export->setDefault(true);
    // Room for the tallest format's options, so that the buttons stay where they are.
    m_localIds->hide();
    m_outcome->setMinimumHeight(2 * fontMetrics().height());
    resize(minimumWidth(), minimumSizeHint().height());

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(browseButton, &QPushButton::clicked, this, &ExportDialog::browse);
    connect(m_formats, &QButtonGroup::idClicked, this, &ExportDialog::followFormat);
    connect(m_file, &QLineEdit::textChanged, this, &ExportDialog::followName);
    connect(m_scale, &QDoubleSpinBox::valueChanged, this, &ExportDialog::describe);
    followName();
    m_file->setFocus();
    selectName();
}

QWidget *ExportDialog::makeFormatChoice()
{
    using enum ExportFormat;
    auto *choice = new QWidget;
    auto *grid = new QGridLayout(choice);
    grid->setContentsMargins({});
    grid->setColumnStretch(1, 1);
    grid->setHorizontalSpacing(16);
    for (const auto &[each, title, help] :
         {std::tuple{Tmj, tr("TM&J"), tr("JSON with tilesets and templates inside, for Phaser and others")},
          {Tmx, tr("TM&X"), tr("XML with tilesets and templates inside")},
          {Lua, tr("&Lua"), tr("A table in the shape of Tiled's, for LÖVE's loaders")},
          {Csv, tr("&CSV"), tr("Tile numbers, a file for each tile layer")},
          {Png, tr("&PNG"), tr("A picture of the visible layers, of any size")}}) {
        auto *button = new QRadioButton(title);
        button->setAccessibleDescription(help);
        button->setFocusPolicy(Qt::TabFocus);
        button->setChecked(each == Tmj);
        m_formats->addButton(button, static_cast<int>(each));
        grid->addWidget(button, static_cast<int>(each), 0);
        grid->addWidget(helpLabel(help), static_cast<int>(each), 1);
    }
    return choice;
}

ExportFormat ExportDialog::format() const { return static_cast<ExportFormat>(m_formats->checkedId()); }

ExportRequest ExportDialog::request() const
{
    ExportRequest request = m_start;
    const QString typed = QDir::fromNativeSeparators(m_file->text().trimmed());
    request.path = QDir::cleanPath(QFileInfo(m_start.path).dir().absoluteFilePath(typed));
    // A whole name was typed over the selected part of the offered one.
    if (const QString stem = withExportSuffix(request.path, {}); exportFormatOf(stem))
        request.path = stem;
    if (!exportFormatOf(request.path))
        request.path += u'.' + suffixOf(format());
    request.png.scale = m_scale->value() / 100;
    request.numbering = m_localIds->isChecked() ? CsvNumbering::WithinTileset : CsvNumbering::AcrossTilesets;
    return request;
}

void ExportDialog::followFormat()
{
    m_file->setText(QDir::toNativeSeparators(offeredExportPath(request().path, format(), m_map, m_mapPath)));
    selectName();
}

void ExportDialog::selectName()
{
    const QString path = QDir::fromNativeSeparators(m_file->text());
    const auto start = static_cast<int>(path.lastIndexOf(u'/') + 1);
    m_file->setSelection(start, static_cast<int>(path.lastIndexOf(u'.')) - start);
}

void ExportDialog::followName()
{
    if (const std::optional<ExportFormat> named = exportFormatOf(request().path))
        m_formats->button(static_cast<int>(*named))->setChecked(true);
    m_scaleRow->setVisible(format() == ExportFormat::Png);
    m_localIds->setVisible(format() == ExportFormat::Csv);
    describe();
}

void ExportDialog::browse()
{
    const QString suffix = suffixOf(format());
    const QString chosen = QFileDialog::getSaveFileName(this, tr("Export To"), request().path,
                                                        QStringLiteral("%1 (*.%2)").arg(suffix.toUpper(), suffix),
                                                        nullptr, QFileDialog::DontConfirmOverwrite);
    if (!chosen.isEmpty())
        m_file->setText(QDir::toNativeSeparators(chosen));
    m_export->setFocus();
}

Result<QString> ExportDialog::outcome() const
{
    const ExportRequest wanted = request();
    const QString typed = QDir::fromNativeSeparators(m_file->text().trimmed());
    if (typed.isEmpty() || typed.endsWith(u'/'))
        return failure(tr("Give the file a name."));
    if (const QString folder = QFileInfo(wanted.path).path(); !QFileInfo(folder).isDir())
        return failure(tr("There is no folder %1.").arg(QDir::toNativeSeparators(folder)));
    const QStringList targets = exportTargets(m_map, wanted.path);
    if (targets.isEmpty())
        return failure(tr("The map has no tile layer."));
    QStringList sentences;
    if (targets.size() > 1)
        sentences << tr("%1 files, such as %2.").arg(QString::number(targets.size()), QFileInfo(targets[0]).fileName());
    if (format() == ExportFormat::Png) {
        const Result<QSize> size = pngSize(m_map, wanted.png);
        if (!size)
            return failure(tr("A side would have more than %L1 pixels. Lower the scale.").arg(kLongestPngSide));
        sentences << tr("%L1 × %L2 pixels.").arg(size->width()).arg(size->height());
        if (!elevationsOf(m_map).empty())
            sentences << tr("Elevation %1, with roofs and turn as in the view.").arg(wanted.png.view.elevation);
        else if (wanted.png.view.turn != 0)
            sentences << tr("Turned as in the view.");
    }
    return (sentences + exportCaveats(m_map, wanted.path)).join(u' ');
}

void ExportDialog::describe()
{
    const Result<QString> text = outcome();
    m_outcome->setText(text ? *text : text.error().cause);
    m_export->setEnabled(text.has_value());
}

} // namespace lozenge
