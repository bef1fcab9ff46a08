"""Reads the parts of the browser's last message that Streamlit has no public interface for."""

from typing import Any

from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state.common import unpack_widget_state_value, user_key_from_element_id
from streamlit.runtime.state.session_state import Serialized


def by_history() -> bool:
    """Whether Back or Forward caused this run."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def left_in(key: str) -> Any:
    """What the browser holds in a widget that this session has not drawn yet, or else None.

    A tab gets a new session after a restart or a long disconnection, but keeps its widgets.
    A choice comes as its label.
    """
    context = get_script_run_ctx()
    if not context or context.is_history_navigation:
        return None
    widgets = context.session_state._state._new_widget_state
    for identity, state in list(widgets.states.items()):
        drawn = identity in widgets.widget_metadata
        if (
            not drawn
            and isinstance(state, Serialized)
            and user_key_from_element_id(identity) == key
        ):
            return unpack_widget_state_value(state.value)
    return None
