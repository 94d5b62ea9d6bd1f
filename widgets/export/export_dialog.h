#pragma once

#include "core/exports/export_map.h"

#include <QDialog>

class QButtonGroup;
class QLabel;
class QLineEdit;

namespace lozenge {

/// The format, the file and the format's options, all filled in so that Enter exports.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `start.options.view` is the view that a picture shows. `mapPath` is empty for an untitled map.
    ExportDialog(QWidget *parent, Map map, QString mapPath, ExportRequest start);

    ExportRequest request() const;

private:
    struct OptionField {
        SharedFormat format;
        QString id;
        QWidget *row;
        std::function<QVariant()> value;
    };

    const SharedFormat &format() const;
    QWidget *makeFormatChoice();
    QWidget *makeOptionRow(const SharedFormat &format, const FormatOption &option);
    void followFormat();
    void followName();
    /// So that typing replaces the name, and keeps the folder and the suffix.
    void selectName();
    void browse();
    void describe();
    /// What will be written, or why nothing can be.
    Result<QString> outcome() const;

    Map m_map;
    QString m_mapPath;
    ExportRequest m_start;
    std::vector<SharedFormat> m_offered = formats(FileKind::Map, FormatUse::Export);
    QButtonGroup *m_formats;
    QLineEdit *m_file;
    std::vector<OptionField> m_options;
    QLabel *m_outcome;
    QPushButton *m_export = nullptr;
};

/// `path` with the format's suffix, and with "-export" added where it would name one of the map's own files.
QString offeredExportPath(const QString &path, const FileFormat &format, const Map &map, const QString &mapPath);

} // namespace lozenge
