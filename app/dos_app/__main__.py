from dos_app.cli import main

raise SystemExit(main())
