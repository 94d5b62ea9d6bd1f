#include "core/formats/tiled/syntax/foreign.h"

#include <QDataStream>
#include <QIODevice>

#include <algorithm>

namespace lozenge {

const Foreign::Entry *Foreign::find(std::string_view name, Role role) const
{
    for (const Entry &entry : entries) {
        if (entry.role == role && entry.name == name)
            return &entry;
    }
    return nullptr;
}

namespace tiled {
namespace {

Foreign::Entry &editEntry(ForeignData &form, std::string_view name, Foreign::Role role)
{
    const auto copy = form ? std::make_shared<Foreign>(*form) : std::make_shared<Foreign>();
    form = copy;
    if (const Foreign::Entry *entry = copy->find(name, role))
        return copy->entries[static_cast<std::size_t>(entry - copy->entries.data())];
    return copy->entries.emplace_back(Foreign::Entry{.role = role, .kind = Kind::Number, .name = std::string(name)});
}

void packForm(QDataStream &stream, const Foreign &form)
{
    stream << form.json << static_cast<qint32>(form.entries.size());
    for (const Foreign::Entry &entry : form.entries) {
        stream << entry.role << entry.kind << entry.wasDefault << entry.respelled << entry.count;
        for (const std::string *text : {&entry.name, &entry.text, &entry.meaning})
            stream << QByteArray::fromStdString(*text);
        stream << (entry.inner != nullptr);
        if (entry.inner)
            packForm(stream, *entry.inner);
    }
}

ForeignData unpackForm(QDataStream &stream, int depth)
{
    constexpr int kDeepestForm = 16;
    const auto form = std::make_shared<Foreign>();
    qint32 count = 0;
    stream >> form->json >> count;
    for (; count > 0 && stream.status() == QDataStream::Ok; --count) {
        Foreign::Entry &entry = form->entries.emplace_back();
        stream >> entry.role >> entry.kind >> entry.wasDefault >> entry.respelled >> entry.count;
        for (std::string *text : {&entry.name, &entry.text, &entry.meaning}) {
            QByteArray bytes;
            stream >> bytes;
            *text = bytes.toStdString();
        }
        bool hasInner = false;
        stream >> hasInner;
        if (entry.count < 0 || depth > kDeepestForm)
            stream.setStatus(QDataStream::ReadCorruptData);
        else if (hasInner)
            entry.inner = unpackForm(stream, depth + 1);
    }
    return form;
}

} // namespace

std::string_view factOf(const ForeignData &form, std::string_view name)
{
    const Foreign::Entry *entry = form ? form->find(name, Foreign::Role::Fact) : nullptr;
    return entry ? std::string_view(entry->text) : std::string_view();
}

void setFact(ForeignData &form, std::string_view name, std::string text)
{
    editEntry(form, name, Foreign::Role::Fact).text = std::move(text);
}

void keepSpelling(ForeignData &form, std::string_view name, qint64 asRead, qint64 now)
{
    if (asRead == now || !form)
        return;
    const bool stated = form->find(name, Foreign::Role::Field) != nullptr;
    Foreign::Entry &entry = editEntry(form, name, stated ? Foreign::Role::Field : Foreign::Role::Implied);
    if (!std::exchange(entry.respelled, true))
        entry.text = std::to_string(asRead);
    entry.meaning = std::to_string(now);
}

QByteArray packForms(const std::vector<ForeignData> &forms)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setVersion(QDataStream::Qt_6_4);
    for (const ForeignData &form : forms)
        packForm(stream, *form);
    return bytes;
}

std::vector<ForeignData> unpackForms(const QByteArray &bytes)
{
    QDataStream stream(bytes);
    stream.setVersion(QDataStream::Qt_6_4);
    std::vector<ForeignData> forms;
    while (!stream.atEnd() && stream.status() == QDataStream::Ok)
        forms.push_back(unpackForm(stream, 0));
    return stream.status() == QDataStream::Ok ? forms : std::vector<ForeignData>();
}

} // namespace tiled
} // namespace lozenge
