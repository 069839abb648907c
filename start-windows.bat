@echo off
rem Double-click this to start Tablebots. It only finds a Python for start.py, which does the rest.
setlocal
title Tablebots
rem Unlike cd, this also works on a school's network drive.
pushd "%~dp0"
if not exist start.py goto not_unpacked

rem Each is tried, because "python" may be only a link to the Microsoft Store.
for %%p in ("py -3" "python" ".venv\Scripts\python.exe") do (
  call %%~p -c "import dataclasses" <nul >nul 2>nul
  if not errorlevel 1 (
    set "python=%%~p"
    goto found
  )
)

for /f "tokens=1,3,4 delims=<>=, " %%a in (pyproject.toml) do if "%%a"=="requires-python" (
  set oldest=%%b
  set beyond=%%c
)
echo Tablebots needs Python, and this computer has none.
echo It must be %oldest% or newer, but older than %beyond:~0,-1%.
echo Get the "Windows installer (64-bit)" from https://www.python.org/downloads/windows/
echo and then double-click this file again.
goto failed

:not_unpacked
echo This file must be in the Tablebots folder. If that is still a zip file, right-click it and choose Extract All.
goto failed

:found
call %python% start.py %*
if errorlevel 1 goto failed
if not errorlevel 0 goto failed
popd
exit /b 0

:failed
rem Otherwise the window closes before anyone has read why.
pause
popd
exit /b 1
