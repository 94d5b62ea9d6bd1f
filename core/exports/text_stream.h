// What the text exports share.
#pragma once

#include "core/base/tr.h"
#include "core/formats/tiled/syntax/output.h"

namespace lozenge {

/// Runs write(Output &), and turns the Error that it or the output throws into a result.
template <class Write>
Result<> writeThrough(const ByteSink &sink, Write write)
{
    try {
        tiled::Output out(sink);
        write(out);
        out.flush();
    } catch (const Error &error) {
        return std::unexpected(error);
    }
    return {};
}

/// Throws Error once the user has cancelled.
inline void advanceOrStop(Progress *progress, double fraction)
{
    if (!advance(progress, fraction))
        throw Error{Tr::tr("stopped before the end")};
}

} // namespace lozenge
