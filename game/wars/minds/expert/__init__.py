"""The expert, and the ships that think as it does, with handicaps and tempers."""
