"""A drop-down menu that stands in for a dialog's list of pages, where there is no room for the list."""

from PySide6.QtWidgets import QComboBox

from parlour.desktop.widgets.listing import Listing


class PageMenu(QComboBox):
    def __init__(self, pages: Listing) -> None:
        super().__init__()
        self._pages = pages
        self.setAccessibleName(pages.accessibleName())
        self.setModel(pages.model())
        self.setMaxVisibleItems(16)
        self.activated.connect(lambda row: pages.go_to(row))
        pages.moved.connect(self._follow)

    def stand_in(self, is_needed: bool) -> None:
        """Show either the menu or the list. If the other had the focus, it hands it over."""
        shown, hidden = (self, self._pages) if is_needed else (self._pages, self)
        shown.show()
        if self.window().focusWidget() is hidden:
            shown.setFocus()
        hidden.hide()

    def _follow(self) -> None:
        self.setCurrentIndex(self._pages.currentIndex().row())
