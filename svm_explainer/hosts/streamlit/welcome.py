"""Once the server has its port: list the network's addresses, and open the browser."""

import threading
import webbrowser

import streamlit as st
from streamlit.web.server.server_util import get_url

from .addresses import EVERY_INTERFACE, local_addresses


def welcome() -> None:
    if st.get_option("server.address") == EVERY_INTERFACE:
        print(_invitation(), flush=True)
    if not st.get_option("server.headless"):  # st.App leaves this to us
        url = get_url(_own_address())
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _own_address() -> str:
    """Return the address that Streamlit prints. Links that the user shares will carry it."""
    named, bound = st.get_option("browser.serverAddress"), st.get_option("server.address")
    return bound if named == "localhost" and bound not in (None, EVERY_INTERFACE) else named


def _invitation() -> str:
    addresses = local_addresses()
    if not addresses:
        return "  This computer is on no network, so nobody else can reach the app yet.\n"
    lines = [
        f"    {get_url(address.ip)}  ({address.interface}"
        f"{', probably a VPN or a virtual network' if address.virtual else ''})"
        for address in addresses
    ]
    return "\n".join(["  Give the students the address on the network that they use:", *lines, ""])
