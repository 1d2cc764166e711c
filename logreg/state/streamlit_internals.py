"""Every use of a private part of Streamlit's server. requirements.txt caps its major version."""

from io import SEEK_END, BytesIO

from starlette import formparsers
from streamlit import delta_generator
from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from logreg.state.source import StoredFile


class ServerSession:
    """The session of the script that is running. Other threads may use it later."""

    def __init__(self) -> None:
        context = get_script_run_ctx()
        assert context, "only a script has a session"
        self.id, self._state, self._fragments = (
            context.session_id,
            context.session_state._state,
            context.fragment_storage,
        )

    def is_connected(self) -> bool:
        return Runtime.instance().is_active_session(self.id)

    def close(self) -> None:
        """Streamlit would keep it, with its callbacks and downloads, until another session comes or goes."""
        runtime = Runtime.instance()
        runtime._close_inactive_session_on_event_loop(self.id)
        # The server's loop still holds the last session that it served, so that one must be empty.
        self._state.clear()
        self._state._new_widget_state.widget_metadata.clear()
        self._fragments.clear()
        # One that has outlasted Streamlit's own wait is dropped without being shut down.
        runtime.media_file_mgr.clear_session_refs(self.id)
        runtime.media_file_mgr.remove_orphaned_files()
        runtime.dataframe_source_mgr.clear_all_for_session(self.id)


def taken_upload(upload: object) -> StoredFile | None:
    """Move an uploader's file out of Streamlit, which copies it on every run and keeps it after the tab closes."""
    if not isinstance(upload, UploadedFile):
        return None
    file = StoredFile(upload.name, upload.getvalue())
    upload.truncate(0)  # Streamlit keeps this object until the run ends
    if isinstance(manager := Runtime.instance().uploaded_file_mgr, MemoryUploadedFileManager):
        manager.remove_file(ServerSession().id, upload.file_id)
    return file


def skip_use_warning() -> None:
    """Before its first element, Streamlit looks through every module to learn whether it is in a REPL: 0.1 s."""
    delta_generator._use_warning_has_been_displayed = True


def keep_uploads_in_memory() -> None:
    """Starlette would spool an upload of over 1 MB to a temporary file."""
    formparsers.SpooledTemporaryFile = _Upload  # type: ignore[attr-defined, assignment]


class _Upload(BytesIO):
    """It is read without a copy, which for a large file would stop the server's loop, and so every visitor."""

    _rolled = False  # tells Starlette that it is in memory

    def __init__(self, max_size: int) -> None:
        super().__init__()

    def read(self, size: int | None = -1) -> bytes:
        if size != -1 or self.tell():
            return super().read(size)
        self.seek(0, SEEK_END)
        return self.getvalue()


def has_other_visitors() -> bool:
    sessions = getattr(Runtime.instance(), "_session_mgr", None) if Runtime.exists() else None  # AppTest has none
    return bool(sessions and sessions.num_active_sessions() > 1)
