#include "core/formats/json_file.h"

#include "core/base/tr.h"
#include "core/formats/file_io.h"

#include <QJsonDocument>
#include <QStringDecoder>

namespace lozenge {

Result<JsonFile> readJsonFile(const QString &path)
{
    constexpr qint64 kLargestFile = qint64{64} << 20;
    Result<QByteArray> bytes = readFile(path, kLargestFile);
    if (!bytes)
        return std::unexpected(bytes.error());
    if (const auto encoding = QStringConverter::encodingForData(*bytes))
        *bytes = QString(QStringDecoder(*encoding)(*bytes)).toUtf8();
    if (bytes->trimmed().isEmpty())
        return failure(Tr::tr("the file is empty"), path);
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(*bytes, &error);
    if (error.error != QJsonParseError::NoError) {
        return failure(Tr::tr("this is not valid JSON: %1").arg(error.errorString()), path,
                       static_cast<int>(bytes->left(error.offset).count('\n')) + 1);
    }
    if (!document.isObject())
        return failure(Tr::tr("the file holds a JSON list, where an object is expected"), path);
    return JsonFile{document.object(), bytes->contains("\r\n")};
}

QByteArray jsonBytes(const JsonFile &file)
{
    QByteArray bytes = QJsonDocument(file.object).toJson();
    if (file.crLf)
        bytes.replace("\n", "\r\n");
    return bytes;
}

} // namespace lozenge
