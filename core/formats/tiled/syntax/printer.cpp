#include "core/formats/tiled/syntax/printer.h"

#include "core/formats/tiled/syntax/output.h"

#include <QCryptographicHash>

#include <deque>

namespace lozenge::tiled {
namespace {

class Printer {
public:
    Printer(Target &target, Output &out, int itemsInRow) : m_target(target), m_out(out), m_itemsInRow(itemsInRow) {}

    Draft &draftAt(int depth)
    {
        const auto index = static_cast<std::size_t>(depth);
        return index < m_drafts.size() ? m_drafts[index] : m_drafts.emplace_back(m_target);
    }

    void printXml(Draft &draft, int depth)
    {
        const std::vector<Draft::Step> &steps = draft.steps();
        const auto isAttribute = [](const Draft::Step &step) {
            return step.item ? step.item->isField : isScalar(step.entry->kind);
        };
        m_out << '<';
        m_out << draft.tag();
        bool hasChildren = false;
        for (const Draft::Step &step : steps) {
            if (!isAttribute(step))
                hasChildren = true;
            else if (step.item)
                printAttribute(step.item->name, draft.textOf(*step.item));
            else
                printAttribute(step.entry->name, step.entry->text);
        }
        // Beside text, line breaks would become part of that text.
        const bool hasText = draft.streamed() || !draft.contentText().empty();
        m_out << (hasChildren || hasText ? ">" : "/>");
        if (!hasChildren && !hasText)
            return;
        for (const Draft::Step &step : steps) {
            if (!isAttribute(step))
                printXmlChildren(draft, step, depth + 1, !hasText);
        }
        if (draft.streamed())
            draft.streamed()(m_out, depth);
        else if (hasText)
            printEscaped(draft.contentText(), false);
        else
            m_out.newLine(depth);
        m_out << "</";
        m_out << draft.tag();
        m_out << '>';
    }

    void printJson(Draft &draft, int depth)
    {
        if (draft.kind() != Kind::Object && draft.kind() != Kind::Array) {
            printValue(draft.kind(), draft.contentText());
            return;
        }
        const bool isArray = draft.kind() == Kind::Array;
        open(isArray, depth);
        int count = 0;
        const auto begin = [&](std::string_view key) {
            separate(isArray, depth, count++);
            if (!isArray) {
                m_out.jsonString(key);
                m_out << (m_out.jsonLayout == Output::JsonLayout::Indented ? ": " : ":");
            }
        };
        for (const Draft::Step &step : draft.steps()) {
            if (!step.item) {
                begin(step.entry->name);
                if (step.entry->kind == Kind::Object && m_out.jsonLayout == Output::JsonLayout::Tiled)
                    m_out.newLine(depth + 1);
                printValue(step.entry->kind, step.entry->text);
            } else if (step.item->isField) {
                begin(step.item->name);
                if (step.item->kind == Kind::Markup && draft.streamed())
                    draft.streamed()(m_out, depth);
                else
                    printValue(step.item->kind, draft.textOf(*step.item));
            } else {
                for (std::size_t index = 0; index < step.count; ++index) {
                    Draft &child = describeChild(draft, step, index, depth + 1);
                    begin(child.tag());
                    printJson(child, depth + 1);
                }
            }
        }
        close(isArray, depth, count == 0);
    }

private:
    Draft &describeChild(Draft &parent, const Draft::Step &step, std::size_t index, int depth)
    {
        Draft &child = draftAt(depth);
        child.reset(step.item->tag, step.item->kind, step.entry ? step.entry->inner.get() : nullptr);
        const Draft::Fill &fill = parent.fillOf(*step.item);
        fill(child, static_cast<int>(step.first + index));
        return child;
    }

    void printXmlChildren(Draft &parent, const Draft::Step &step, int depth, bool onNewLines)
    {
        for (std::size_t index = 0; index < (step.item ? step.count : 1); ++index) {
            if (onNewLines)
                m_out.newLine(depth);
            if (step.item)
                printXml(describeChild(parent, step, index, depth), depth);
            else
                m_out << step.entry->text;
        }
    }

    void printAttribute(std::string_view name, std::string_view text)
    {
        m_out << ' ';
        m_out << name;
        m_out << "=\"";
        printEscaped(text, true);
        m_out << '"';
    }

    void printEscaped(std::string_view text, bool inAttribute)
    {
        std::size_t start = 0;
        for (std::size_t index = 0; index < text.size(); ++index) {
            const auto byte = static_cast<unsigned char>(text[index]);
            const bool isControl = byte < 0x20 && (inAttribute || (byte != '\n' && byte != '\t'));
            if (!isControl && byte != '&' && byte != '<' && byte != '>' && byte != '"')
                continue;
            m_out << text.substr(start, index - start);
            start = index + 1;
            if (!isControl)
                m_out << (byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : "&quot;");
            else if (byte == '\n' || byte == '\t' || byte == '\r' || (m_target.recovery && byte != 0))
                m_out << "&#" + std::to_string(byte) + ';'; // XML has no way to write the other control codes.
        }
        m_out << text.substr(start);
    }

    void printValue(Kind kind, std::string_view text)
    {
        if (kind == Kind::Text)
            m_out.jsonString(text);
        else
            m_out << text;
    }

    void open(bool isArray, int depth)
    {
        if (!isArray && depth > 0 && m_out.jsonLayout == Output::JsonLayout::Tiled)
            m_out.newLine(depth);
        m_out << (isArray ? '[' : '{');
    }

    void separate(bool isArray, int depth, int index)
    {
        const bool first = index == 0;
        if (!first)
            m_out << ',';
        if (m_out.jsonLayout == Output::JsonLayout::Indented) {
            m_out.newLine(depth + 1);
        } else if (isArray && !first && m_itemsInRow > 0 && index % m_itemsInRow == 0) {
            m_out.newLine(depth);
        } else if (m_out.jsonLayout == Output::JsonLayout::Tiled && !(isArray && first)) {
            if (!isArray && !(first && depth == 0))
                m_out.newLine(depth);
            m_out << ' ';
        }
    }

    void close(bool isArray, int depth, bool empty)
    {
        if (m_out.jsonLayout == Output::JsonLayout::Tiled && !isArray) {
            if (empty)
                m_out << '\n';
            m_out.newLine(depth);
        } else if (m_out.jsonLayout == Output::JsonLayout::Indented && !empty) {
            m_out.newLine(depth);
        }
        m_out << (isArray ? ']' : '}');
    }

    Target &m_target;
    Output &m_out;
    int m_itemsInRow;
    std::deque<Draft> m_drafts; ///< One for each depth, reused.
};

} // namespace

void printFile(Target &target, const ByteSink &sink, std::string_view rootTag, const ForeignData &form,
               const std::function<void(Draft &)> &describe)
{
    const Foreign *styled = form && form->json == target.json && !target.recovery ? form.get() : nullptr;
    const auto noted = [&](std::string_view name) {
        return styled ? styled->find(name, Foreign::Role::Fact) : nullptr;
    };
    const auto styleOr = [&](std::string_view name, std::string_view otherwise) {
        return noted(name) ? std::string_view(noted(name)->text) : otherwise;
    };
    Output out(sink);
    out.crLf = noted(style::kCrLf) != nullptr;
    out.indent = styleOr(style::kIndent, target.json ? "    " : " ").substr(0, 16);
    if (noted(style::kCompact))
        out.jsonLayout = Output::JsonLayout::Compact;
    else if (noted(style::kIndent))
        out.jsonLayout = Output::JsonLayout::Indented;

    Printer printer(target, out, plainWholeNumber(styleOr(style::kItemsInRow, "0")));
    Draft &root = printer.draftAt(0);
    root.reset(rootTag, Kind::Object, nullptr);
    describe(root);
    if (target.json) {
        printer.printJson(root, 0);
    } else {
        out << styleOr(style::kProlog, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        printer.printXml(root, 0);
    }
    out << styleOr(style::kEpilog, target.json ? "" : "\n");
    out.flush();
}

std::string digestOf(const QString &file, const std::function<void(Draft &)> &describe)
{
    Target target(file, false);
    target.bare = true;
    QCryptographicHash hash(QCryptographicHash::Md5);
    const ByteSink sink = [&](QByteArrayView bytes) {
        hash.addData(bytes);
        return true;
    };
    printFile(target, sink, "digest", nullptr, describe);
    return hash.result().toHex().toStdString();
}

} // namespace lozenge::tiled
