from threading import Thread

from noughts_api.server.supervisor import Supervisor


def test_a_signal_that_interrupts_the_main_loops_own_lock_still_stops_it(monkeypatch):
    monkeypatch.setattr("granian.server.common.configure_logging", lambda *_: None)
    supervisor = Supervisor("127.0.0.1", 0, workers=1)

    def be_signalled_while_holding_the_lock():
        with supervisor.main_loop_interrupt._cond:
            supervisor.signal_handler_interrupt()

    Thread(target=be_signalled_while_holding_the_lock, daemon=True).start()
    waiter = Thread(target=supervisor.main_loop_interrupt.wait, daemon=True)
    waiter.start()
    waiter.join(10)
    assert (supervisor.interrupt_signal, waiter.is_alive()) == (True, False)
