"""Check what residents said against what they could have known. Start reading at auditor.py."""
