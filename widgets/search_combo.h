#pragma once

#include <QComboBox>

namespace lozenge {

/// A combo box whose list, when it is long, opens under a search field. Typing opens it too.
class SearchCombo : public QComboBox {
public:
    SearchCombo();

    void showPopup() override;

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    bool isLong() const;
    void search(const QString &typed);
};

/// Whether the text holds each word of the query, in any letter case.
bool matchesQuery(const QString &text, const QString &query);

} // namespace lozenge
