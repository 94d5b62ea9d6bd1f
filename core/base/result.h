#pragma once

#include <QString>

#include <atomic>
#include <expected>

namespace lozenge {

/// A failure that the user can cause, in words for that user.
struct Error {
    QString cause;
    QString file;
    int line = 0; ///< From 1; 0 when there is none.

    /// "file:line: cause"
    QString message() const;
};

template <class T = void>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> failure(QString cause, QString file = {}, int line = 0)
{
    return std::unexpected(Error{std::move(cause), std::move(file), line});
}

/// Shared between long work and whoever waits for it.
struct Progress {
    std::atomic<double> fraction{0};
    std::atomic<bool> cancelled{false};
};

/// Notes how far the work is, and says whether to go on. `progress` may be null.
inline bool advance(Progress *progress, double fraction)
{
    if (!progress)
        return true;
    progress->fraction = fraction;
    return !progress->cancelled;
}

} // namespace lozenge
