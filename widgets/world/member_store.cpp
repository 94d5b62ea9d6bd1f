#include "widgets/world/member_store.h"

#include "core/base/background.h"
#include "core/project/world/world_maps.h"
#include "widgets/workspace.h"

#include <QThread>

namespace lozenge {
namespace {

/// Beyond this many maps in view, only their likenesses are kept.
constexpr std::size_t kMostMapsKept = 160;

/// From afar, the outlines of collision boxes and triggers would hide the art.
Map withoutShapes(Map map)
{
    for (Layer *layer : map.game ? std::vector<Layer *>() : map.allLayers()) {
        const ObjectList all = std::exchange(layer->objects, {});
        for (int index = 0; index < all.size(); ++index) {
            if (all[index].gid != 0 || all[index].shape == ObjectShape::Text)
                layer->objects.append(all.shared(index));
        }
    }
    return map;
}

bool needsDrawing(const MemberStore::Want &want, bool hasMap)
{
    const MemberFile &file = *want.file;
    if (file.drawnVersion != file.version || file.drawnView != want.view)
        return true;
    const double ratio = file.likeness.scale / want.scale;
    return want.scale > 0 && (want.exactly && hasMap ? ratio != 1 : ratio < 0.6 || ratio > 2);
}

} // namespace

struct MemberStore::Made {
    int version = 0;
    DiskStamp stamp;
    std::optional<Result<Map>> read;
    std::optional<View> view; ///< Set when it was drawn.
    WorldRect bounds;
    Likeness likeness;
};

MemberStore::MemberStore(Workspace &workspace, QString worldPath)
    : m_workspace(workspace), m_worldPath(std::move(worldPath))
{
    m_announcement.setSingleShot(true);
    m_announcement.callOnTimeout(this, [this] {
        if (std::exchange(m_shapesChanged, false))
            emit shapesChanged();
        emit changed();
    });
    connect(&workspace.library(), &Library::changed, this, &MemberStore::followLibrary);
}

std::vector<std::shared_ptr<MemberFile>> MemberStore::keep(const QList<WorldMember> &members)
{
    const auto known = std::exchange(m_files, {});
    std::vector<std::shared_ptr<MemberFile>> files;
    for (const WorldMember &member : members) {
        std::shared_ptr<MemberFile> &file = m_files[member.file.path];
        if (!file)
            file = known.value(member.file.path);
        if (!file)
            file = std::make_shared<MemberFile>(member.file, identityOf(m_worldPath, member));
        files.push_back(file);
    }
    return files;
}

void MemberStore::want(std::vector<Want> wants)
{
    QSet<const MemberFile *> inView;
    std::erase_if(wants, [&](const Want &want) {
        const qsizetype before = inView.size();
        if (want.inView)
            inView.insert(want.file.get());
        return want.inView && inView.size() == before;
    });
    for (const Want &old : m_wants) {
        MemberFile &file = *old.file;
        if (inView.contains(&file))
            continue;
        file.likeness = {};
        file.scene.reset();
        // A few maps are cheap to keep, and slow to miss when the view comes back.
        if (!file.document && std::cmp_greater(m_files.size(), kMostMapsKept))
            file.forgetMap();
    }
    for (std::size_t rank = kMostMapsKept; rank < wants.size(); ++rank) {
        if (MemberFile &file = *wants[rank].file; !file.document && wants[rank].scale > 0)
            file.forgetMap();
    }
    m_wants = std::move(wants);
    m_nextWant = 0;
    startJobs();
}

void MemberStore::startJobs()
{
    // Twice the cores, so that none waits for this thread.
    while (m_nextWant < m_wants.size() && m_running < 2 * QThread::idealThreadCount()) {
        const Want &want = m_wants[m_nextWant];
        const MemberFile &file = *want.file;
        const bool keepMap = want.inView ? m_nextWant < kMostMapsKept || want.scale == 0
                                         : std::cmp_less_equal(m_files.size(), kMostMapsKept);
        ++m_nextWant;
        if (file.busy || !file.fault.isEmpty())
            continue;
        if (!file.shape || (want.inView && ((keepMap && !file.map) || needsDrawing(want, file.map != nullptr))))
            start(want, keepMap);
    }
}

void MemberStore::start(const Want &want, bool keepMap)
{
    MemberFile &file = *want.file;
    file.busy = true;
    ++m_running;
    auto work = [made = Made{file.version}, map = file.map, member = WorldMember{file.file}, world = m_worldPath,
                 options = file.map ? LoadOptions() : m_workspace.loadOptions(), view = want.view, draws = want.inView,
                 scale = want.scale]() mutable {
        if (!map) {
            made.stamp = DiskStamp::of(identityOf(world, member));
            made.read = loadMember(world, member, options);
        }
        if (draws && (map || *made.read)) {
            Scene scene(map ? *map : **made.read);
            made.view = view;
            made.bounds = artBounds(scene, view);
            if (scale > 0 && suitsLikeness(made.bounds, scale)) {
                scene.setMap(withoutShapes(scene.map()));
                made.likeness = Likeness::of(scene, view, made.bounds, scale);
            }
        }
        return std::move(made);
    };
    runInBackground(this, std::move(work), [this, held = want.file, keepMap](Made made) {
        held->busy = false;
        --m_running;
        if (made.version == held->version)
            finish(*held, std::move(made), keepMap);
        announce();
        startJobs();
    });
}

void MemberStore::finish(MemberFile &file, Made made, bool keepMap)
{
    if (made.read) {
        file.stamp = made.stamp;
        if (!*made.read) {
            file.fault =
                made.stamp.exists() ? made.read->error().message() : tr("%1 is missing.").arg(file.file.written);
            m_shapesChanged = true;
            return;
        }
        Map map = **made.read;
        m_workspace.library().conform(map);
        made.version += map == **made.read ? 1 : 0; // Otherwise it was drawn without the edits to its art.
        setMap(file, std::move(map));
        file.asRead = std::make_shared<const Map>(std::move(**made.read));
        if (!keepMap)
            file.forgetMap();
    }
    if (made.view) {
        file.drawnVersion = made.version;
        file.drawnView = *made.view;
        file.bounds = made.bounds;
        file.likeness = std::move(made.likeness);
    }
}

void MemberStore::setMap(MemberFile &file, Map map)
{
    const MapShape shape = MapShape::of(map);
    m_shapesChanged = m_shapesChanged || shape != file.shape || !file.fault.isEmpty();
    file.shape = shape;
    file.background = map.background;
    file.fault.clear();
    file.map = std::make_shared<const Map>(std::move(map));
    ++file.version;
}

void MemberStore::setDocument(const std::shared_ptr<MemberFile> &held, Document *document)
{
    MemberFile &file = *held;
    if (file.document == document)
        return;
    disconnect(file.following);
    file.document = document;
    if (!document) {
        // It may have been closed with changes that were not saved.
        file.forgetMap();
        ++file.version;
        announce();
        return;
    }
    const auto follow = [this, held] {
        setMap(*held, held->document->map());
        if (std::exchange(m_shapesChanged, false))
            emit shapesChanged();
        announce();
    };
    file.following = connect(document, &Document::mapChanged, this, follow);
    setMap(file, document->map());
    announce();
}

bool MemberStore::dropIfStale(MemberFile &file)
{
    if (file.document || !file.isRead() || file.identity.isEmpty() || DiskStamp::of(file.file.path) == file.stamp)
        return false;
    file.forgetMap();
    file.fault.clear();
    ++file.version;
    announce();
    return true;
}

void MemberStore::dropStale()
{
    for (const std::shared_ptr<MemberFile> &file : std::as_const(m_files))
        dropIfStale(*file);
}

void MemberStore::followLibrary()
{
    for (const std::shared_ptr<MemberFile> &file : std::as_const(m_files)) {
        if (file->document || !file->map)
            continue;
        Map map = *file->map;
        m_workspace.library().conform(map);
        if (map != *file->map) {
            setMap(*file, std::move(map));
            announce();
        }
    }
}

void MemberStore::announce()
{
    // While maps keep arriving, each frame takes time from reading the rest.
    constexpr int kWhileReading = 80; // Milliseconds.
    if (m_running == 0 && m_nextWant >= m_wants.size())
        m_announcement.start(0);
    else if (!m_announcement.isActive())
        m_announcement.start(kWhileReading);
}

} // namespace lozenge
