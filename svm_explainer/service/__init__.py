"""One round trip: a request comes in, and the next view goes out."""
