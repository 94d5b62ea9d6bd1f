#include "core/formats/image_file.h"
#include "core/formats/tiled/parts.h"

namespace lozenge::tiled {
namespace {

/// XML gives it without "#".
std::string transText(const QColor &color)
{
    std::string text;
    encode(color, text);
    return text.empty() ? text : text.substr(1);
}

void readXmlImage(Element &element, ImageRef &image)
{
    element.path("source", image.file);
    decode(element.peekText("trans"), image.transparent);
    element.respell("trans", transText(image.transparent));
    element.size("width", "height", image.declaredSize, When::Set);
    element.child("data", [&](Element &data) {
        data.take("encoding");
        image.embedded = QByteArray::fromBase64(QByteArrayView(data.content()).toByteArray());
    });
    if (!image.embedded.isEmpty())
        element.respell("format", imageFormatOf(image.embedded).toStdString());
    if (element.source().isRecoveryCopy())
        element.field(recovery::kUnsavedName, image.unsavedName);
    image.foreign = element.form();
}

void writeXmlImage(Draft &draft, const ImageRef &image)
{
    draft.keep(image.foreign);
    const bool unsaved = image.file.empty() && !image.unsavedName.isEmpty();
    const bool inside = !image.embedded.isEmpty() || (unsaved && draft.target().recovery);
    if (inside)
        draft.field("format", imageFormatOf(image.embedded));
    draft.path("source", image.file);
    draft.text("trans", Kind::Text, transText(image.transparent), !image.transparent.isValid());
    draft.size("width", "height", image.declaredSize, When::Set);
    if (unsaved)
        draft.field(recovery::kUnsavedName, image.unsavedName);
    draft.child("data", inside, [&image](Draft &data) {
        data.text("encoding", Kind::Text, "base64");
        data.content(Kind::Object, viewOf(encodeImage(image).toBase64()));
    });
}

} // namespace

void readImageRef(Element &owner, ImageRef &image)
{
    if (owner.json()) {
        owner.path("image", image.file);
        owner.field("transparentcolor", image.transparent);
        owner.size("imagewidth", "imageheight", image.declaredSize, When::Set);
    } else {
        owner.child("image", [&](Element &element) { readXmlImage(element, image); });
    }
}

void giveImagePixels(Element &from, Loader &loader, ImageRef &image)
{
    if (!image.empty() && (!loader.isRehearsing() || image.embedded.isEmpty()))
        loader.loadImage(from, image);
    if (!image.unsavedName.isEmpty())
        image.embedded.clear();
}

void writeImage(Draft &owner, const ImageRef &image)
{
    if (owner.json()) {
        owner.path("image", image.file);
        owner.field("transparentcolor", image.transparent);
        owner.size("imagewidth", "imageheight", image.declaredSize, When::Set);
    } else {
        owner.child("image", !image.empty() || image.foreign, [&image](Draft &draft) { writeXmlImage(draft, image); });
    }
}

} // namespace lozenge::tiled
