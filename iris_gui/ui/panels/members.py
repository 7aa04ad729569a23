"""A combo box that selects the ensemble member to show. It is hidden for a single network."""

from iris_gui.language import tr
from iris_gui.state.scene import Scene
from iris_gui.state.workspace import Workspace
from iris_gui.text.names import member_name
from iris_gui.ui.kit.inputs import ComboBox
from iris_gui.ui.kit.layouts import vbox
from iris_gui.ui.kit.text import with_role
from iris_gui.ui.panel import Panel


class MemberChooser(Panel):
    def __init__(self, workspace: Workspace, name: str) -> None:
        super().__init__(workspace)
        self._combo = with_role(ComboBox(name, tr("Network of the committee")), "small")
        self._combo.picked.connect(workspace.focus.choose_member)
        self.setLayout(vbox(self._combo))
        self.set_renderers(self._show)

    def _show(self, scene: Scene) -> None:
        members = scene.run_settings.members
        self._combo.set_options((member, member_name(member, members)) for member in range(members))
        self._combo.set_value(scene.member)
        self._combo.setVisible(members > 1)
