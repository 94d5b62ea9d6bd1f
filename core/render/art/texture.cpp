#include "core/render/art/texture.h"

#include "core/geometry/camera.h"
#include "core/map/turn_flags.h"
#include "core/render/raster/resample.h"

namespace lozenge {
namespace {

QSize flippedSize(QSize size, Flips flips)
{
    if (flips.transposed)
        size.transpose();
    if (flips.sixths % 3 == 0)
        return size;
    // Equal margins on both sides keep the centre on the same part of a pixel.
    const double sine = std::sqrt(0.75);
    const auto holding = [](int side, double needed) { return side + 2 * (floorPixel((needed - side) / 2) + 1); };
    return {holding(size.width(), size.width() / 2.0 + size.height() * sine),
            holding(size.height(), size.height() / 2.0 + size.width() * sine)};
}

QImage flippedImage(Pixels source, Flips flips, QSize size)
{
    const auto flipped = [flips](Vec v) {
        v = flips.transposed ? Vec{v.y, v.x} : v;
        return rotated({flips.horizontal ? -v.x : v.x, flips.vertical ? -v.y : v.y}, 60.0 * flips.sixths);
    };
    Affine toImage{flipped({1, 0}), flipped({0, 1}), {}};
    toImage.shift = Vec{size.width() / 2.0, size.height() / 2.0} - flipped({source.width / 2.0, source.height / 2.0});
    QImage image(size, QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    drawWarped(Surface::of(image), source, toImage, {});
    return image;
}

} // namespace

Flips Flips::of(Gid gid, bool hexagonalFlags)
{
    const bool diagonal = (gid & kFlipDiagonal) != 0;
    return {diagonal && !hexagonalFlags, (gid & kFlipHorizontal) != 0, (gid & kFlipVertical) != 0,
            hexagonalFlags ? sixthsOf(gid) : 0};
}

Texture::Texture(TextureStore &store, Picture picture, Flips flips)
    : m_store(store), m_picture(std::move(picture)), m_flips(flips)
{
    m_picture.image.convertTo(QImage::Format_ARGB32_Premultiplied);
    m_picture.rect &= m_picture.image.rect();
    m_size = flippedSize(m_picture.rect.size(), flips);
}

Pixels Texture::pixelsFor(double width, double height) const
{
    std::size_t halvings = 0;
    for (QSize size = m_size; size.width() > 1 || size.height() > 1; ++halvings) {
        size = {(size.width() + 1) / 2, (size.height() + 1) / 2};
        if (size.width() < width || size.height() < height)
            break;
    }
    return level(halvings);
}

int Texture::peakAlpha() const
{
    if (m_peakAlpha < 0) {
        const Pixels source = pixels();
        int peak = 0;
        for (int y = 0; y < source.height && peak < 255; ++y)
            peak = std::max(peak, qAlpha(*std::max_element(source.row(y), source.row(y) + source.width)));
        m_peakAlpha = peak;
    }
    return m_peakAlpha;
}

Pixels Texture::level(std::size_t halvings) const
{
    const std::scoped_lock lock(m_mutex);
    m_lastUse = m_store.m_clock;
    if (m_levels.empty()) {
        const Pixels original = Pixels::of(m_picture.image, m_picture.rect);
        if (m_flips == Flips{})
            m_levels.push_back({original, {}});
        else
            keep(flippedImage(original, m_flips, m_size));
    }
    while (m_levels.size() <= halvings) {
        const Pixels larger = m_levels.back().pixels;
        QImage half((larger.width + 1) / 2, (larger.height + 1) / 2, QImage::Format_ARGB32_Premultiplied);
        fillHalved(Surface::of(half), larger);
        keep(std::move(half));
    }
    return m_levels[halvings].pixels;
}

void Texture::keep(QImage image) const
{
    m_store.m_bytes += image.sizeInBytes();
    m_levels.push_back({Pixels::of(image, image.rect()), std::move(image)});
}

const Texture &TextureStore::texture(const Picture &picture, Flips flips)
{
    const QRect rect = picture.rect;
    const std::scoped_lock lock(m_mutex);
    return m_textures
        .try_emplace({picture.image.cacheKey(), rect.x(), rect.y(), rect.width(), rect.height(), flips}, *this, picture,
                     flips)
        .first->second;
}

void TextureStore::trim()
{
    constexpr int kFramesKept = 4;
    if (++m_clock % kFramesKept != 0 || m_bytes <= kMaxBytes)
        return;
    for (auto &[key, texture] : m_textures) {
        if (texture.m_lastUse >= m_clock - kFramesKept)
            continue;
        for (const Texture::Level &level : texture.m_levels)
            m_bytes -= level.image.sizeInBytes();
        texture.m_levels.clear();
    }
}

} // namespace lozenge
