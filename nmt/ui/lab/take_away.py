"""Take it away: files, and the link."""

import streamlit as st

from nmt.ui.lab import what_if
from nmt.ui.lab.study import Study
from nmt.ui.shared import downloads
from nmt.ui.shared.parts import errors_shown
from nmt.ui.shared.words import _
from nmt.views import captions


def show(study: Study) -> None:
    with errors_shown():
        if (edited := what_if.last_edit(study)) and edited.edited:
            st.badge(_(captions.EDITED), color="orange")
            st.text(edited.text)
            downloads.heatmap_files(edited, "take-edited")
    st.badge(_("The model's own"), color="gray")
    st.text(study.sentence.text)
    downloads.heatmap_files(study.sentence, "take")
    if not study.sentence.attention:
        st.info(_(captions.NO_HEATMAP))
    st.caption(_("Every other picture has a download button of its own."))
    st.caption(
        _("The address of this page holds the text and the settings. Copy it to share this view.")
    )
