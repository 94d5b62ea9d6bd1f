#include "widgets/export/export_dialog.h"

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

bool namesExport(const QString &path) { return ExportRequest{path}.format() != nullptr; }

QString withExportSuffix(const QString &path, const QString &ending)
{
    return (namesExport(path) ? path.left(path.lastIndexOf(u'.')) : path) + ending;
}

QLabel *exportFieldLabel(const QString &text, QWidget *field)
{
    QLabel *label = plainLabel(text);
    label->setBuddy(field);
    label->setMinimumWidth(40);
    field->setAccessibleName(QString(text).remove(u'&'));
    return label;
}

} // namespace

QString offeredExportPath(const QString &path, const FileFormat &format, const Map &map, const QString &mapPath)
{
    const QString suffix = u'.' + format.suffixes.value(0);
    const QString plain = withExportSuffix(path, suffix);
    return ownFilesAmong(exportTargets(map, {plain, {.format = format.id}}), map, mapPath).isEmpty()
        ? plain
        : withExportSuffix(path, "-export" + suffix);
}

ExportDialog::ExportDialog(QWidget *parent, Map map, QString mapPath, ExportRequest start)
    : QDialog(parent), m_map(std::move(map)), m_mapPath(std::move(mapPath)), m_start(std::move(start)),
      m_formats(new QButtonGroup(this)), m_file(new QLineEdit(QDir::toNativeSeparators(m_start.path))),
      m_outcome(helpLabel())
{
    setWindowTitle(tr("Export"));
    setMinimumWidth(560);
    auto *layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(makeFormatChoice());

    auto *browseButton = new QPushButton(tr("&Browse…"));
    browseButton->setAutoDefault(false);
    auto *fileRow = new QHBoxLayout;
    fileRow->addWidget(exportFieldLabel(tr("&File"), m_file));
    fileRow->addWidget(m_file, 1);
    fileRow->addWidget(browseButton);
    layout->addLayout(fileRow);

    for (const SharedFormat &each : m_offered) {
        for (const FormatOption &option : each->options)
            layout->addWidget(makeOptionRow(each, option));
    }
    m_outcome->setAlignment(Qt::AlignTop);
    layout->addWidget(m_outcome, 1);

    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_export = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    layout->addWidget(buttons);
    m_export->setDefault(true);
    // Room for the tallest format's options, so that the buttons stay where they are.
    m_outcome->setMinimumHeight(2 * fontMetrics().height());
    int height = 0;
    for (const SharedFormat &each : m_offered) {
        for (const OptionField &field : m_options)
            field.row->setVisible(field.format == each);
        layout->invalidate();
        height = std::max(height, minimumSizeHint().height());
    }
    resize(minimumWidth(), height);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(browseButton, &QPushButton::clicked, this, &ExportDialog::browse);
    connect(m_formats, &QButtonGroup::idClicked, this, &ExportDialog::followFormat);
    connect(m_file, &QLineEdit::textChanged, this, &ExportDialog::followName);
    followName();
    m_file->setFocus();
    selectName();
}

QWidget *ExportDialog::makeFormatChoice()
{
    auto *choice = new QWidget;
    auto *grid = new QGridLayout(choice);
    grid->setContentsMargins({});
    grid->setColumnStretch(1, 1);
    grid->setHorizontalSpacing(16);
    for (int row = 0; const SharedFormat &each : m_offered) {
        auto *button = new QRadioButton(plainMenuText(each->name));
        button->setAccessibleDescription(each->help);
        button->setFocusPolicy(Qt::TabFocus);
        button->setChecked(row == 0 || each == m_start.format());
        m_formats->addButton(button, row);
        grid->addWidget(button, row, 0);
        grid->addWidget(helpLabel(each->help), row++, 1);
    }
    return choice;
}

QWidget *ExportDialog::makeOptionRow(const SharedFormat &format, const FormatOption &option)
{
    const QVariant start = m_start.options.values.value(option.id, option.usual);
    if (option.usual.typeId() == QMetaType::Bool) {
        auto *box = new QCheckBox(plainMenuText(option.label));
        box->setChecked(start.toBool());
        connect(box, &QCheckBox::toggled, this, &ExportDialog::describe);
        return m_options.emplace_back(format, option.id, box, [box] { return box->isChecked(); }).row;
    }
    auto *percent = new QDoubleSpinBox;
    percent->setRange(0.1, 100 * option.highest);
    percent->setDecimals(1);
    percent->setSingleStep(25);
    percent->setSuffix(tr("%"));
    percent->setValue(100 * start.toDouble());
    connect(percent, &QDoubleSpinBox::valueChanged, this, &ExportDialog::describe);
    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(exportFieldLabel(u'&' + plainMenuText(option.label), percent));
    layout->addWidget(percent);
    layout->addStretch();
    return m_options.emplace_back(format, option.id, row, [percent] { return percent->value() / 100; }).row;
}

const SharedFormat &ExportDialog::format() const { return m_offered[static_cast<std::size_t>(m_formats->checkedId())]; }

ExportRequest ExportDialog::request() const
{
    ExportRequest request = m_start;
    const QString typed = QDir::fromNativeSeparators(m_file->text().trimmed());
    request.path = QDir::cleanPath(QFileInfo(m_start.path).dir().absoluteFilePath(typed));
    // A whole name was typed over the selected part of the offered one.
    if (const QString stem = withExportSuffix(request.path, {}); namesExport(stem))
        request.path = stem;
    if (!namesExport(request.path))
        request.path += u'.' + format()->suffixes.value(0);
    request.options.format = format()->hasSuffixOf(request.path) ? format()->id : QString();
    for (const OptionField &field : m_options)
        request.options.values.insert(field.id, field.value());
    return request;
}

void ExportDialog::followFormat()
{
    m_file->setText(QDir::toNativeSeparators(offeredExportPath(request().path, *format(), m_map, m_mapPath)));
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
    if (const auto named = std::ranges::find(m_offered, request().format()); named != m_offered.end())
        m_formats->button(static_cast<int>(named - m_offered.begin()))->setChecked(true);
    for (const OptionField &field : m_options)
        field.row->setVisible(field.format == format());
    describe();
}

void ExportDialog::browse()
{
    const QString chosen =
        QFileDialog::getSaveFileName(this, tr("Export To"), request().path, nameFilter(format()->name, {format()}),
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
    const QStringList targets = exportTargets(m_map, wanted);
    if (targets.isEmpty())
        return failure(tr("The map has no tile layer."));
    QStringList sentences;
    if (targets.size() > 1)
        sentences << tr("%1 files, such as %2.").arg(QString::number(targets.size()), QFileInfo(targets[0]).fileName());
    if (format()->preview) {
        const Result<QString> preview = format()->preview(m_map, wanted.options);
        if (!preview)
            return preview;
        sentences << *preview;
    }
    return (sentences + exportCaveats(m_map, wanted)).join(u' ');
}

void ExportDialog::describe()
{
    const Result<QString> text = outcome();
    m_outcome->setText(text ? *text : text.error().cause);
    m_export->setEnabled(text.has_value());
}

} // namespace lozenge
