#include "core/project/document.h"

#include "core/map/game.h"
#include "core/map/gids.h"
#include "core/map/stack.h"
#include "core/map/templates.h"
#include "core/map/view.h"
#include "core/project/project.h"

#include <QScopedValueRollback>

#include <ranges>

namespace lozenge {
namespace {

/// The lowest tile layer that can be painted, else the lowest layer of any kind.
int startingLayer(const Map &map)
{
    const std::vector<PlacedLayer> layers = placeLayers(map, {});
    for (const PlacedLayer &placed : layers) {
        if (placed.layer->kind == LayerKind::Tiles && placed.visible && !placed.locked)
            return placed.stackId != 0 ? placed.stackId : placed.layer->id;
    }
    return layers.empty() ? 0 : layers.front().layer->id;
}

/// A tile that suits the layer: one that it already uses, else the map's first.
Gid startingTile(const Map &map, const Layer *layer)
{
    Gid used = 0;
    if (layer) {
        layer->cells.anyChunk([&](const TileChunk &chunk) {
            used = withoutFlags(std::ranges::max(chunk, {}, withoutFlags));
            return used != 0;
        });
    }
    if (used != 0)
        return used;
    for (const MapTileset &entry : map.tilesets) {
        const Tileset &tileset = *entry.tileset;
        if (tileset.tileCount() > 0)
            return entry.firstGid + static_cast<Gid>(tileset.isAtlas() ? 0 : tileset.tileIds().first());
    }
    return 0;
}

std::vector<SharedEdit> tilesetEditsBetween(const Map &before, const Map &after)
{
    std::vector<SharedEdit> edits;
    for (const MapTileset &entry : after.tilesets) {
        const auto old = std::ranges::find(before.tilesets, entry.tileset->source,
                                           [](const MapTileset &each) { return each.tileset->source; });
        if (!entry.tileset->source.empty() && old != before.tilesets.end() && old->tileset->loadError.isEmpty()
            && old->tileset != entry.tileset)
            edits.push_back({old->tileset, entry.tileset});
    }
    return edits;
}

/// Gives the map this version of a file, wherever it uses that file.
void putVersion(Map &map, const SharedValue &value, const Library &library)
{
    const QString identity = library.identify(fileOf(value).path);
    if (value.index() == 1) {
        for (const SharedTemplate &source : templatesOf(map)) {
            if (library.identify(source->file.path) == identity)
                replaceTemplate(map, source->file.path, std::get<1>(respelled(value, source->file)));
        }
        return;
    }
    for (std::size_t index = 0; index < map.tilesets.size(); ++index) {
        if (const FileRef file = map.tilesets[index].tileset->source; library.identify(file.path) == identity)
            updateTileset(map, index, std::get<0>(respelled(value, file)));
    }
}

/// Borrowed tilesets that are in use become the map's own. The others go, unless `keeps` says otherwise.
void settleLoans(Map &map, const std::function<bool(const Cow<Tileset> &)> &keeps)
{
    for (auto entry = map.tilesets.begin(); entry != map.tilesets.end();) {
        if (entry->borrowed && !keeps(entry->tileset) && !usesGids(map, gidsOf(map, *entry))) {
            entry = map.tilesets.erase(entry);
        } else {
            entry->borrowed = entry->borrowed && keeps(entry->tileset);
            ++entry;
        }
    }
    mendFirstGids(map);
}

bool isSameTileset(const Cow<Tileset> &a, const Cow<Tileset> &b)
{
    return a->source.empty() ? b->source.empty() && a->name == b->name && a->image.file == b->image.file
                             : a->source.path == b->source.path;
}

Map withFollowers(const Map &before, Map after, const QMap<QString, EditFollower> &followers)
{
    for (const EditFollower &follower : followers)
        follower(before, after);
    settleEdit(before, after);
    return after;
}

} // namespace

Document::Document(Map map, QString path, std::shared_ptr<Project> project)
    : m_state{map}, m_path(std::move(path)), m_untitledName(tr("Untitled")), m_savedMap(std::move(map)),
      m_history(std::bind_front(&Document::enter, this))
{
    join(project ? std::move(project) : std::make_shared<Project>());
    m_state.selection.layerId = startingLayer(m_shown);
    if (const Gid gid = startingTile(m_shown, currentLayer()))
        m_brush.stamp = Stamp::of(gid);
}

std::unique_ptr<Document> Document::ofTileset(Cow<Tileset> tileset, std::shared_ptr<Project> project)
{
    const QString path = tileset->source.path;
    const QSize cell = (tileset->gridSize.isEmpty() ? tileset->tileSize : tileset->gridSize).expandedTo({1, 1});
    Map map{.width = 1, .height = 1};
    map.spec = {tileset->isometricGrid ? Orientation::Isometric : Orientation::Orthogonal, cell.width(), cell.height()};
    map.addTileset(std::move(tileset));
    auto document = std::make_unique<Document>(std::move(map), path, std::move(project));
    document->m_isTileset = true;
    return document;
}

Document::Document(Map map, Selection selection, std::shared_ptr<Project> project, Taker take)
    : m_project(std::move(project)), m_state{map, std::move(selection)}, m_shown(std::move(map)),
      m_take(std::move(take)), m_history({})
{
}

std::unique_ptr<Document> Document::scratch(Map map, Selection selection)
{
    return std::unique_ptr<Document>(new Document(std::move(map), std::move(selection), std::make_shared<Project>(),
                                                  [](const QString &, const Edited &) {}));
}

std::unique_ptr<Document> Document::standIn(Map map, CellSet cells, Taker take) const
{
    Selection chosen = selection();
    chosen.cells = std::move(cells);
    std::unique_ptr<Document> other(new Document(std::move(map), std::move(chosen), m_project, std::move(take)));
    other->m_state.revision = other->m_lastRevision = revision();
    other->m_brush = m_brush;
    other->m_followers = m_followers;
    other->m_path = m_path;
    connect(other.get(), &Document::noticed, this, &Document::noticed);
    return other;
}

Document::~Document() { leaveProject(); }

Library &Document::library() const { return *m_project->library(); }

void Document::leaveProject()
{
    if (!m_project || m_take)
        return;
    library().disconnect(this);
    std::erase(m_project->m_documents, this);
    library().discardEdits(this);
}

void Document::join(std::shared_ptr<Project> project)
{
    if (project == m_project)
        return;
    leaveProject();
    m_project = std::move(project);
    m_project->m_documents.push_back(this);
    connect(&library(), &Library::changed, this, &Document::followLibrary);
    followLibrary();
}

Map Document::ownMap() const
{
    Map own = map();
    settleLoans(own, [](const Cow<Tileset> &) { return false; });
    return own;
}

void Document::apply(const QString &text, Map map, std::optional<Selection> selection, const QString &mergeKey)
{
    commit(text, followed(Edited(std::move(map), std::move(selection))), mergeKey);
}

std::function<Result<Edited>(Progress &)> Document::prepare(const Edit &edit) const
{
    return [edit, map = map(), selection = selection(), followers = m_followers](Progress &progress) {
        Result<Edited> edited = edit(map, selection, progress);
        if (edited && edited->refusal.isEmpty() && !std::exchange(edited->isFollowed, true))
            edited->map = withFollowers(map, std::move(edited->map), followers);
        return edited;
    };
}

void Document::runAtOnce(const QString &text, const Edit &edit)
{
    Progress progress;
    finish(text, prepare(edit)(progress));
}

void Document::run(const QString &text, const Edit &edit)
{
    const auto result = std::make_shared<std::optional<Result<Edited>>>();
    m_project->startTask(
        text, [result, work = prepare(edit)](Progress &progress) { result->emplace(work(progress)); },
        [self = QPointer(this), text, result, showing = m_showings](bool cancelled) {
            if (!self || cancelled || !*result)
                return;
            if (showing != self->m_showings)
                *result = failure(tr("%1: the map changed meanwhile, so nothing was done.").arg(text));
            self->finish(text, std::move(**result));
        });
}

void Document::finish(const QString &text, Result<Edited> edited)
{
    const std::function<void()> afterwards = edited ? edited->afterwards : nullptr;
    if (const QString problem = edited ? edited->refusal : edited.error().message(); !problem.isEmpty())
        emit noticed({.text = problem, .isProblem = true});
    else
        commit(text, std::move(*edited));
    if (afterwards) {
        afterwards();
        emit toolStateChanged();
    }
}

void Document::replace(const QString &text, Map loaded)
{
    library().conform(loaded);
    commit(text, Edited(std::move(loaded), Selection{selection().layerId}));
}

void Document::editFile(const QString &text, const SharedValue &value)
{
    Edited edited(map());
    putVersion(edited.map, value, library());
    if (value.index() == 1)
        edited.templates.push_back(std::get<1>(value));
    commit(text, std::move(edited));
}

void Document::setFollower(const QString &key, EditFollower follower)
{
    if (follower)
        m_followers[key] = std::move(follower);
    else
        m_followers.remove(key);
}

Map Document::followed(Map edited) const { return withFollowers(map(), std::move(edited), m_followers); }

Edited Document::followed(Edited edited) const
{
    if (!std::exchange(edited.isFollowed, true))
        edited.map = followed(std::move(edited.map));
    return edited;
}

void Document::commit(const QString &text, Edited edited, const QString &mergeKey, std::shared_ptr<History::Link> link)
{
    if (m_take) {
        m_state = {edited.map, edited.selection.value_or(selection()), ++m_lastRevision};
        m_shown = edited.map;
        m_take(text, std::move(edited));
        return;
    }
    std::vector<SharedEdit> edits = tilesetEditsBetween(map(), edited.map);
    for (const SharedTemplate &source : edited.templates) {
        if (const std::optional<SharedFile> file = library().find(source->file.path))
            edits.push_back({file->value, source});
    }
    Map sharedOnly = map();
    for (const SharedEdit &edit : edits)
        putVersion(sharedOnly, edit.after, library());
    const bool changesOwn = edited.map != sharedOnly;
    if (changesOwn && m_isTileset) {
        emit noticed({.text = tr("This tab holds a tileset. Open a map to do that."), .isProblem = true});
        return;
    }
    Snapshot after{m_state.map, std::move(edited.selection).value_or(selection()), revision()};
    if (changesOwn || !edits.empty()) {
        after.map = std::move(edited.map);
        after.revision = ++m_lastRevision;
        if (!changesOwn)
            m_ownRevisions.insert(after.revision, ownRevision(revision()));
    } else if (after.selection.cells == selection().cells && !edited.effect) {
        enter(after, {});
        return;
    }
    m_history.add({text, m_state, std::move(after), std::move(edits), mergeKey, std::move(link), edited.effect},
                  isModified());
}

void Document::enter(const Snapshot &snapshot, const std::vector<SharedEdit> &edits)
{
    const Snapshot before = std::exchange(m_state, snapshot);
    std::optional<Map> shown;
    if (before.revision != revision()) {
        const QScopedValueRollback entering(m_entering, true);
        library().edit(this, edits);
        shown = presented(edits.empty() ? &m_shown : nullptr);
    }
    const Map &map = shown ? *shown : m_shown;
    if (!map.findLayer(selection().layerId))
        m_state.selection.layerId = startingLayer(map);
    if (const Layer *stack = stackAround(map, selection().layerId))
        m_state.selection.layerId = stack->id;
    m_state.selection.otherLayers.removeIf([&](int id) { return id == selection().layerId || !map.findLayer(id); });
    if (shown) {
        if (!edits.empty())
            checkNumbering();
        show(std::move(*shown));
        emit fileStateChanged();
    }
    if (before.selection != selection())
        emit selectionChanged();
}

Map Document::presented(const Map *upToDate) const
{
    Map map = m_state.map;
    settleLoans(map, [this](const Cow<Tileset> &tileset) {
        return std::ranges::any_of(m_borrowed, std::bind_front(isSameTileset, tileset));
    });
    for (const Cow<Tileset> &tileset : m_borrowed) {
        if (std::ranges::none_of(map.tilesets, std::bind_front(isSameTileset, tileset), &MapTileset::tileset)) {
            map.addTileset(tileset);
            map.tilesets.back().borrowed = true;
        }
    }
    library().conform(map, upToDate);
    return map;
}

void Document::show(Map map)
{
    const Map before = std::exchange(m_shown, std::move(map));
    ++m_showings;
    const bool movesBrush = followTilesets(m_brush, before, m_shown);
    emit mapChanged(before);
    if (movesBrush)
        emit brushChanged();
}

void Document::followLibrary()
{
    if (m_entering)
        return;
    checkNumbering();
    if (Map map = presented(nullptr); map != m_shown)
        show(std::move(map));
    emit fileStateChanged();
}

void Document::checkNumbering()
{
    m_isRenumbered = std::ranges::any_of(m_savedMap.tilesets, [this](const MapTileset &entry) {
        const std::optional<SharedFile> file = library().find(entry.tileset->source.path);
        const auto *now = file ? std::get_if<Cow<Tileset>>(&file->value) : nullptr;
        if (!now || (*now)->renumberings == entry.tileset->renumberings)
            return false;
        bool moves = false;
        forEachGid(m_savedMap, gidsOf(m_savedMap, entry), [&](Gid gid, const Object *object) {
            const int id = static_cast<int>(gid - entry.firstGid);
            const bool isInherited = object && object->source && !(object->overrides & TileField);
            moves = moves || (!isInherited && followTileId(*entry.tileset, **now, id) != id);
        });
        return moves;
    });
}

void Document::selectCells(const QString &text, CellSet cells)
{
    Selection next = selection();
    next.cells = std::move(cells);
    apply(text, map(), std::move(next));
}

void Document::selectObjects(QSet<int> ids)
{
    if (ids == selection().objects)
        return;
    m_state.selection.objects = std::move(ids);
    emit selectionChanged();
}

void Document::setCurrentLayer(int id, QSet<int> others)
{
    if (const Layer *stack = stackAround(map(), id))
        id = stack->id;
    others.remove(id);
    if ((id == selection().layerId && others == selection().otherLayers) || !map().findLayer(id))
        return;
    m_state.selection.layerId = id;
    m_state.selection.otherLayers = std::move(others);
    emit selectionChanged();
}

void Document::setBrush(Brush brush)
{
    m_brush = std::move(brush);
    m_hasChosenBrush = true;
    emit brushChanged();
}

void Document::borrow(std::vector<Cow<Tileset>> tilesets)
{
    m_borrowed = std::move(tilesets);
    if (Map map = presented(&m_shown); map != m_shown)
        show(std::move(map));
}

void Document::rewriteHistory(const std::function<void(Map &)> &update)
{
    m_history.rewrite(update);
    update(m_savedMap);
    update(m_state.map);
    for (Cow<Tileset> &tileset : m_borrowed) {
        Map lender;
        lender.tilesets.push_back({1, tileset});
        update(lender);
        tileset = lender.tilesets.front().tileset;
    }
    show(presented(nullptr));
}

QString Document::title() const { return m_path.isEmpty() ? m_untitledName : QFileInfo(m_path).fileName(); }

void Document::setUntitledName(const QString &name)
{
    m_untitledName = name;
    emit fileStateChanged();
}

bool Document::isModified() const { return needsWriting() || library().hasEditsBy(this); }

void Document::markSaved(const QString &path, Map map, Revision revision)
{
    m_savedMap = std::move(map);
    m_savedRevision = ownRevision(revision);
    checkNumbering();
    setPath(path);
}

void Document::markUnsaved()
{
    m_savedRevision = -1;
    emit fileStateChanged();
}

void Document::markRenumbered()
{
    library().conform(m_savedMap);
    m_isRenumbered = false;
    emit fileStateChanged();
}

void Document::setPath(const QString &path)
{
    m_path = path;
    emit fileStateChanged();
}

} // namespace lozenge
