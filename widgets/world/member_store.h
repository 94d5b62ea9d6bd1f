#pragma once

#include "core/formats/world_file.h"
#include "core/map/map_shape.h"
#include "core/project/document.h"
#include "core/render/neighbours.h"

#include <QTimer>

namespace lozenge {

class Workspace;

/// What is known of one map's file. Only the shape is kept for good; the rest, while the map is near the view.
struct MemberFile {
    FileRef file;
    QString identity;
    QPointer<Document> document; ///< When it is open, this is the map.
    QMetaObject::Connection following;
    std::optional<MapShape> shape;
    QColor background;
    QString fault;   ///< Why it cannot be read.
    DiskStamp stamp; ///< Of the last reading.
    std::shared_ptr<const Map> map;
    std::shared_ptr<const Map> asRead;  ///< Without the unsaved edits to its art.
    std::shared_ptr<const Map> preview; ///< Shown instead, while a tool works across the border.
    int version = 0;                    ///< Rises with each change of the map.

    /// What `bounds` and `likeness` were made for.
    int drawnVersion = -1;
    View drawnView;
    WorldRect bounds;
    Likeness likeness;
    std::shared_ptr<Scene> scene;
    bool busy = false;

    void forgetMap() { map = asRead = nullptr; }
    bool isRead() const { return shape || !fault.isEmpty(); }
};

/// False when it would take more memory than it is worth.
inline bool suitsLikeness(WorldRect bounds, double scale)
{
    constexpr double kMostPixels = 2e6;
    return bounds.width() * bounds.height() * scale * scale < kMostPixels;
}

/// Reads and draws the maps of one world in the background, nearest first, and lets go of those out of view.
class MemberStore : public QObject {
    Q_OBJECT

public:
    struct Want {
        std::shared_ptr<MemberFile> file;
        View view;
        bool inView = true;   ///< Otherwise only its shape is wanted.
        double scale = 0;     ///< Of its likeness; 0 for none.
        bool exactly = false; ///< Otherwise a likeness of about that scale will do.
    };

    MemberStore(Workspace &workspace, QString worldPath);

    /// The files of these members, in their order. Others are forgotten.
    std::vector<std::shared_ptr<MemberFile>> keep(const QList<WorldMember> &members);
    /// The most urgent first.
    void want(std::vector<Want> wants);
    bool isBusy() const { return m_running > 0 || m_announcement.isActive(); }

    /// Null when its tab is closed.
    void setDocument(const std::shared_ptr<MemberFile> &held, Document *document);
    /// Forgets the map if its file has changed, and says whether it had.
    bool dropIfStale(MemberFile &file);
    void dropStale();

signals:
    /// A map's outline is not what it was.
    void shapesChanged();
    /// There is something new to draw.
    void changed();

private:
    struct Made;

    void startJobs();
    void start(const Want &want, bool keepMap);
    void finish(MemberFile &file, Made made, bool keepMap);
    void setMap(MemberFile &file, Map map);
    void followLibrary();
    void announce();

    Workspace &m_workspace;
    QString m_worldPath;
    QHash<QString, std::shared_ptr<MemberFile>> m_files; ///< By path.
    std::vector<Want> m_wants;
    std::size_t m_nextWant = 0;
    int m_running = 0;
    bool m_shapesChanged = false;
    QTimer m_announcement;
};

} // namespace lozenge
