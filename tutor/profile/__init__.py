"""What a pupil keeps seeing and overlooking, worked out from their finished games."""
