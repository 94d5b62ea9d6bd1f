#pragma once

#include <atomic>
#include <utility>

namespace lozenge {

/// A value that its copies share until one is edited. Copies may live on different threads.
/// A default Cow reads as a default T and allocates nothing.
template <class T>
class Cow {
public:
    Cow() = default;
    explicit Cow(T value) : m_box(new Box{{1}, std::move(value)}) {}
    Cow(const Cow &other) : m_box(other.m_box)
    {
        if (m_box)
            m_box->owners.fetch_add(1, std::memory_order_relaxed);
    }
    Cow(Cow &&other) noexcept : m_box(std::exchange(other.m_box, nullptr)) {}
    Cow &operator=(Cow other) noexcept
    {
        std::swap(m_box, other.m_box);
        return *this;
    }
    ~Cow()
    {
        if (m_box && m_box->owners.fetch_sub(1, std::memory_order_acq_rel) == 1)
            delete m_box;
    }

    /// Null until the first edit. Equal addresses mean equal values for as long as a copy is kept.
    const T *get() const { return m_box ? &m_box->value : nullptr; }
    const T &operator*() const { return m_box ? m_box->value : blank(); }
    const T *operator->() const { return &**this; }
    bool sharesWith(const Cow &other) const { return m_box == other.m_box; }

    /// The reference is good until this Cow is next copied.
    T &edit()
    {
        if (!m_box)
            m_box = new Box{};
        else if (m_box->owners.load(std::memory_order_acquire) != 1)
            *this = Cow(m_box->value);
        return m_box->value;
    }

    friend bool operator==(const Cow &a, const Cow &b) { return a.sharesWith(b) || *a == *b; }

private:
    struct Box {
        std::atomic<int> owners{1};
        T value{};
    };
    static const T &blank()
    {
        static const T value{};
        return value;
    }

    Box *m_box = nullptr;
};

} // namespace lozenge
