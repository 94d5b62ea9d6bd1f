#pragma once

#include <QByteArrayView>
#include <QtEndian>

namespace lozenge::fallout {

/// Reads forwards. Past the end it gives zeros and remembers that it overran, so callers check once.
class ByteCursor {
public:
    explicit ByteCursor(QByteArrayView bytes, qint64 position = 0) : m_bytes(bytes) { take(position); }

    qint64 position() const { return m_position; }
    qint64 remaining() const { return m_bytes.size() - m_position; }
    bool overran() const { return m_overran; }

    QByteArrayView take(qint64 count)
    {
        if (count < 0 || count > remaining()) {
            m_overran = true;
            m_position = m_bytes.size();
            return {};
        }
        m_position += count;
        return m_bytes.sliced(m_position - count, count);
    }
    template <class T>
    T big()
    {
        const QByteArrayView part = take(sizeof(T));
        return part.isEmpty() ? T{} : qFromBigEndian<T>(part.data());
    }
    template <class T>
    T little()
    {
        const QByteArrayView part = take(sizeof(T));
        return part.isEmpty() ? T{} : qFromLittleEndian<T>(part.data());
    }
    qint32 word() { return big<qint32>(); }

private:
    QByteArrayView m_bytes;
    qint64 m_position = 0;
    bool m_overran = false;
};

} // namespace lozenge::fallout
