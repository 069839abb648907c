@echo off
rem Double-click this to start Tablebots. It only finds a Python for start.py, which does the rest.
setlocal
title Tablebots
rem Unlike cd, this also works on a school's network drive.
pushd "%~dp0"
if not exist start.py goto not_unpacked

rem Each is tried, because "python" may be only a link to the Microsoft Store.
set python=py -3
call %python% -c "import dataclasses" <nul >nul 2>nul
if "%errorlevel%"=="0" goto found
set python=python
call %python% -c "import dataclasses" <nul >nul 2>nul
if "%errorlevel%"=="0" goto found
set python=.venv\Scripts\python.exe
call %python% -c "import dataclasses" <nul >nul 2>nul
if "%errorlevel%"=="0" goto found

echo Tablebots needs Python, and this computer has none.
echo Install Python 3.14, 64-bit, from https://www.python.org/downloads/windows/
echo and double-click this file again. A later Python won't do.
goto failed

:not_unpacked
echo This file must be in the Tablebots folder. If that is still a zip file, right-click it and choose Extract All.
goto failed

:found
call %python% start.py %*
if not "%errorlevel%"=="0" goto failed
popd
exit /b 0

:failed
rem Otherwise the window closes before anyone has read why.
pause
popd
exit /b 1
