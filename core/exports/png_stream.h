// A PNG encoder for pictures that need not fit in memory.
#pragma once

#include "core/formats/file_io.h"

#include <QImage>

namespace lozenge {

/// Draws on a clear, premultiplied ARGB32 piece whose top-left is at `corner` in the whole picture.
using PiecePainter = std::function<void(QImage &piece, QPoint corner)>;

/// Paints and compresses bands of rows on several threads, each with a painter of its own from `makePainter`.
/// The bytes do not depend on the number of threads. A picture that is opaque throughout gets no alpha channel.
Result<> streamPng(const ByteSink &sink, QSize size, const std::function<PiecePainter()> &makePainter,
                   Progress *progress = nullptr);

} // namespace lozenge
