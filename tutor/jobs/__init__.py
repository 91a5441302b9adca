"""Work away from the window's thread: processes, pools and queues."""
