#pragma once

#include "core/render/raster/surface.h"

#include <atomic>
#include <map>
#include <mutex>
#include <tuple>

namespace lozenge {

/// Applied in the order of the members.
struct Flips {
    bool transposed = false;
    bool horizontal = false;
    bool vertical = false;
    int sixths = 0; ///< Clockwise about the centre. The picture grows to hold its corners.

    static Flips of(Gid gid, bool hexagonalFlags);
    friend auto operator<=>(const Flips &, const Flips &) = default;
};

class TextureStore;

/// A flipped picture and its halvings, each made when first needed, by any thread.
class Texture {
public:
    Texture(TextureStore &store, Picture picture, Flips flips);

    QSize size() const { return m_size; }
    Pixels pixels() const { return level(0); }
    /// The smallest version that is still at least this large.
    Pixels pixelsFor(double width, double height) const;
    QRgb meanColor() const
    {
        return static_cast<QRgb>(m_mean >= 0 ? m_mean.load() : m_mean = pixelsFor(0, 0).at(0, 0));
    }
    int peakAlpha() const;

private:
    friend class TextureStore;
    struct Level {
        Pixels pixels;
        QImage image; ///< Holds them, unless they are the picture's own.
    };

    Pixels level(std::size_t halvings) const;
    void keep(QImage image) const;

    TextureStore &m_store;
    Picture m_picture;
    Flips m_flips;
    QSize m_size;
    mutable std::atomic<qint64> m_mean = -1;
    mutable std::atomic<int> m_peakAlpha = -1;
    mutable std::mutex m_mutex; ///< For the rest.
    mutable std::vector<Level> m_levels;
    mutable qint64 m_lastUse = 0;
};

/// Textures stay for as long as their store; only the pixels that they made are given up.
class TextureStore {
public:
    static constexpr qsizetype kMaxBytes = qsizetype{96} << 20;

    TextureStore() = default;
    Q_DISABLE_COPY_MOVE(TextureStore)

    const Texture &texture(const Picture &picture, Flips flips = {});
    std::size_t count() const { return m_textures.size(); }
    /// Past kMaxBytes, frees the pixels that the last frames did not use. Call between frames.
    void trim();

private:
    friend class Texture;

    std::mutex m_mutex;
    std::map<std::tuple<qint64, int, int, int, int, Flips>, Texture> m_textures;
    std::atomic<qsizetype> m_bytes = 0;
    qint64 m_clock = 0;
};

} // namespace lozenge
