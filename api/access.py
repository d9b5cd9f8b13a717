"""Who may ask, and whose workspace they get."""

from starlette.requests import HTTPConnection

from common.errors import CannotStart, Forbidden
from panels.life import Life
from panels.workspaces import PERSONAL, SAMPLE, Workspaces

LOOPBACK = {"127.0.0.1", "localhost", "::1"}


class Access:
    def __init__(self, workspaces: Workspaces) -> None:
        self.workspaces = workspaces
        if workspaces.machine.settings.host not in LOOPBACK:
            raise CannotStart("LifeOS listens on loopback only.")
        workspaces.open(PERSONAL)

    def admit(self, request: HTTPConnection) -> None:
        """Refuse an unknown Host, which is how DNS rebinding looks, and any page of another origin."""
        if request.url.hostname not in LOOPBACK:
            raise Forbidden("LifeOS does not answer to this host name.")
        origin, site = request.headers.get("origin"), request.headers.get("sec-fetch-site", "none")
        opens_page = request.url.path == "/" and request.headers.get("sec-fetch-mode") == "navigate"
        foreign = origin is not None and origin.partition("://")[2] != request.headers.get("host")
        if foreign or (site not in ("none", "same-origin") and not opens_page):
            raise Forbidden("Requests from other sites are refused.")

    def life(self, request: HTTPConnection) -> Life:
        personal = self.workspaces.open(PERSONAL)
        if request.headers.get("x-lifeos-workspace") == SAMPLE:
            return self.workspaces.sample(timezone=personal.profile.timezone)
        return personal
