#pragma once

#include "core/inspect/trace.h"

#include <QStaticText>
#include <QWidget>

class QLineEdit;

namespace lozenge {

/// Shows a trace as a chain of values with the steps between them. It repaints only the text that changed, as it is
/// given a new trace at every move of the pointer. Click a value, or press Enter on its row, to type another.
class TraceView : public QWidget {
    Q_OBJECT

public:
    explicit TraceView(const QString &name);

    const Trace &trace() const { return m_trace; }
    void setTrace(Trace trace);

signals:
    void stagePointedAt(std::optional<lozenge::Stage> stage);
    void pointTyped(lozenge::WorldPoint point, lozenge::Stage stage);

protected:
    bool event(QEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    enum class Face : std::uint8_t { Label, Number, Result, Note, Prose };
    struct Piece {
        QString text;
        Face face = Face::Label;
        Axis axis = Axis::None;
        QRect box;
        bool flushRight = false;
        QStaticText glyphs; ///< Laid out when first painted.

        bool looksLike(const Piece &other) const;
    };
    struct RowPlace {
        QRect whole;
        QRect line; ///< That of its label and values.

        friend bool operator==(const RowPlace &, const RowPlace &) = default;
    };

    void chooseFonts();
    void arrange();
    void placeValues(const TraceRow &row, QRect line, std::vector<Piece> &pieces) const;
    void paintChain(QPainter &painter, const QRegion &exposed) const;
    int rowAt(QPoint point) const;
    void pointAt(int row);
    void startTyping();
    void finishTyping();

    Trace m_trace;
    std::vector<Piece> m_pieces;
    std::vector<RowPlace> m_places;
    std::array<QFont, 5> m_fonts;
    int m_lineHeight = 0;
    int m_noteHeight = 0;
    int m_current = -1;
    QLineEdit *m_editor;
    TraceRow m_typedRow;
};

} // namespace lozenge
