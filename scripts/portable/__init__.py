"""What the Windows build and the Linux build share."""
